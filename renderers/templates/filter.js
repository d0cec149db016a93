// Filters the tables of an index as a reader types. A row stays if each word is in it, or in the heading above it.
(words => {
  // So "kmeans" finds "k-means", and "naïve" finds "Naive". The star of A* counts.
  const spelled = text => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}*\s]/gu, "");
  const groups = [...document.querySelectorAll("h2 + .scroll")].map(table => ({
    parts: [table.previousElementSibling, table],
    rows: [...table.querySelectorAll("tbody tr")].map(row => {
      const texts = [table.previousElementSibling, ...[...row.cells].slice(0, -1)].map(each => each.innerText); // not the formats
      return [row, spelled(texts.join(" "))];
    }),
  }));
  const field = Object.assign(document.createElement("input"), { type: "search", placeholder: words.filter, ariaLabel: words.filter });
  const status = Object.assign(document.createElement("span"), { role: "status" });
  const bar = Object.assign(document.createElement("div"), { className: "controls filter" });

  const filter = () => {
    const wanted = spelled(field.value).split(/\s+/).filter(Boolean);
    for (const { parts, rows } of groups) {
      for (const [row, text] of rows) row.hidden = !wanted.every(word => text.includes(word));
      const link = document.querySelector(`nav [href="#${parts[0].id}"]`);
      for (const part of link ? [...parts, link.parentElement] : parts) part.hidden = rows.every(([row]) => row.hidden);
    }
    const rows = groups.flatMap(group => group.rows);
    const found = rows.filter(([row]) => !row.hidden).length;
    const counted = found ? words.found.replace("{found}", found).replace("{rows}", rows.length) : words.nothing;
    status.textContent = wanted.length ? counted : "";
    history.replaceState({ ...history.state, filter: field.value }, ""); // for the way back from a page
  };

  bar.append(field, status);
  groups[0]?.parts[0].before(bar);
  field.value = history.state?.filter ?? "";
  field.addEventListener("input", filter);
  filter();
})(WORDS);
