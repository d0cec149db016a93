// The sheet that a student fills in, and saves as a response file.

function responseOf(form, fields) {
  const oneLine = name => singleSpaced(fields.get(name).value.replace(/\p{Cc}/gu, " "));
  const lines = form.lines.map(([name, label]) => ({ name, label, text: oneLine(name) })).filter(line => line.text);
  const own = lines.find(line => line.name === form.identifying) ?? (form.student ? null : lines[0]);
  // An empty blank is saved too, so that it is not taken for another whose name differs only in letter case.
  const answers = form.labels.filter(([name]) => fields.has(name)).map(([name]) => [name, fields.get(name).value]);
  return {
    title: form.title,
    student: own?.text ?? form.student ?? undefined,
    variant: form.variant ?? undefined,
    saved: new Date().toISOString(),
    fingerprint: form.fingerprint,
    details: Object.fromEntries(lines.filter(line => line !== own).map(line => [line.label, line.text])),
    answers: Object.fromEntries(answers),
  };
}

function download(response) {
  const stem = (response.student ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "response";
  const file = new Blob([`${JSON.stringify(response, null, 2)}\n`], { type: "application/json" });
  const link = make("a", { href: URL.createObjectURL(file), download: `${[...stem].slice(0, 50).join("")}.json` });
  link.click();
  return link.download;
}

function start(form) {
  const sheet = document.querySelector(".fillable");
  const status = make("span", { role: "status" });
  const fields = fillable(sheet, form, () => (status.textContent = words.notKept));
  for (const [name] of form.lines) fields.get(name).control.maxLength = form.longestName;
  // A tab that was asleep may have missed the event, so saving looks again.
  const catchUp = () => fields.forEach(field => field.catchUp());
  addEventListener("storage", catchUp);
  const save = () => {
    catchUp();
    const response = responseOf(form, fields);
    const file = download(response);
    status.textContent = say(response.student || !form.lines.length ? words.saved : words.nameless, { file });
  };
  const clear = () => confirm(words.sure) && clearAll(fields);
  const advice = [words.advice, ...(form.crossings.length ? [words.crossing] : [])].join(" ");
  sheet.prepend(make("p", { class: "advice" }, advice));
  sheet.append(make("div", { class: "controls bar" }, button(words.save, save, "main"), button(words.clear, clear), status));
  sheet.addEventListener("input", () => (status.textContent = ""), { capture: true });
  enhance();
}
