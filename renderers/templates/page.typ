// The look of a PDF. The writer calls these functions, and passes all text as strings.
#let accent = rgb("#0b57c2")
#let muted = rgb("#565f6e")
#let rule = rgb("#b4bbc7")
#let pen = rgb("#a31515")

// A long document is typeset in parts with no `margins`, of which only the first is `titled`.
#let page-of(name: "", title: [], subtitle: [], paper: "a4", language: "en", direction: ltr, exam: false, corner: [], numbers: [], header-width: 100%, titled: true, margins: true, body) = {
  let running = block(height: 1.25em, clip: true, inset: (top: 0.25em), title)
  set document(title: name, date: none)
  set page(
    paper: paper,
    margin: (x: 2cm, top: if exam { 2.2cm } else { 1.9cm }, bottom: 2cm),
    header: if exam and margins { text(9pt, fill: muted, align(left, block(width: header-width, stroke: (bottom: 0.4pt + rule), inset: (bottom: 2pt), align(start, grid(
      columns: (1fr, auto), gutter: 2em, running, block(inset: (top: 0.25em), context state("corner").final()),
    ))))) },
    footer: text(9pt, fill: muted, if not margins { none } else if exam { align(center, numbers) } else {
      grid(columns: (1fr, auto), gutter: 2em, running, block(inset: (top: 0.25em), text(dir: ltr, numbers)))
    }),
  )
  let signs = (name: "New Computer Modern Math", covers: regex("[≤≥≠→←↔αβ∧∨¬⊨□∀∃∈∞≈]"))
  set text(font: (signs, "New Computer Modern", "Libertinus Serif"), size: 10.5pt, hyphenate: false, lang: language, dir: direction)
  set par(leading: 0.64em, spacing: 1em)
  set list(indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.3em, spacing: 0.75em)
  show link: set text(fill: accent)
  show heading.where(level: 1): set text(13.5pt)
  show heading.where(level: 2): set text(11.5pt)
  show heading: set block(above: 1.5em, below: 0.85em)
  show raw: set text(size: 1.05em, dir: ltr)
  show raw.where(block: false): highlight.with(fill: luma(241), extent: 0.8pt, radius: 1.5pt)
  show raw.where(block: true): it => block(fill: luma(245), inset: 8pt, radius: 3pt, width: 100%, text(8pt, it))
  state("corner").update(corner) // Named in the header, it would be part of the style, and variants would share no layout.
  if titled and exam {
    block(width: 100%, below: 1.8em, inset: (top: 1.2em), align(center, {
      block(below: 1.1em, text(24pt, weight: "bold", title))
      text(11.5pt, fill: muted, subtitle)
    }))
  } else if titled {
    block(width: 100%, below: 0.9em, text(20pt, weight: "bold", title))
    block(width: 100%, below: 1.4em, text(fill: muted, subtitle))
  }
  body
}

#let ratio(top, bottom) = text(1.14em, $frac(#top, #bottom)$)

// A formula for which the line makes room.
#let tall(body) = text(top-edge: "bounds", bottom-edge: "bounds", body)

// As tall as its body, but unseen and with no width.
#let strut(body) = context box(width: 0pt, box(width: measure(body).width + 1pt, hide(body)))

#let airy(body) = par(leading: 0.95em, body)

#let sticky(body) = block(sticky: true, width: 100%, body)

#let centred(body) = block(width: 100%, align(center, par(body)))

// Blocks that are to be measured come by number. Typst reuses a measurement only under the very same `layout` call,
// and a call that held the blocks themselves would differ from one variant to the next.
#let stored(number) = {
  import "definitions.typ"
  eval(json("stored-" + str(number) + ".json"), scope: dictionary(definitions))
}

#let together(headed, breakable, body) = block(width: 100%, above: if headed { 1.7em } else { 1em }, breakable: breakable, body)

// Measuring doubles the work, so it is done only for a body that is tall.
#let tall-together(headed, number) = together(headed, true, layout(page => {
  let body = stored(number)
  block(width: 100%, breakable: measure(body, width: page.width).height > page.height, body)
}))

// Takes just this height, by shrinking a little if it must. It reports the height that it would take by itself.
#let fitted(height, number) = block(width: 100%, layout(page => {
  let body = stored(number)
  let needs(factor) = measure(block(width: page.width / factor, body)).height * factor
  place([#metadata(needs(1).pt())<fitted>])
  let height = if height == none { needs(1) } else { height }
  let percent = range(100, 69, step: -2).find(percent => needs(percent / 100) <= height + 0.01pt)
  if percent == none or height > 560pt { body } else {
    let shrunk = scale(percent * 1%, reflow: true, block(width: page.width * 100 / percent, body))
    block(width: 100%, height: height, breakable: false, if percent == 100 { body } else { shrunk })
  }
}))

#let beside(widths, gutter, columns) = block(breakable: false, above: 1.2em, below: 1.2em, grid(columns: widths, gutter: gutter, ..columns))

#let quoted(body) = block(width: 100%, stroke: (left: 2pt + rule), inset: (left: 10pt, y: 3pt), body)

#let answer(long, label, body) = block(
  breakable: long, width: 100%, above: 1.1em, inset: (x: 9pt, y: 8pt), fill: rgb("#edf4ff"),
  stroke: (left: 3pt + accent, rest: 0.5pt + accent),
  block(sticky: true, below: 0.75em, text(8.5pt, weight: "bold", fill: accent, tracking: 0.5pt, upper(label))) + body,
)

#let plate(sheets, caption) = {
  set align(center)
  for sheet in sheets.slice(0, -1) { block(sheet) }
  block(width: 100%, breakable: false, above: 0.9em, below: 1.2em, block(below: 0.4em, sheets.last()) + text(9.5pt, caption))
}

// A figure that floats to the next page if it is among `floated.json`. It reports its page, and the room left before it.
#let floatable(number, needed, leading, figure) = {
  let report(free) = place(context [#metadata((number, here().page(), free()))<place>])
  report(() => (page.height - 2cm - here().position().y - needed).pt())
  leading
  let figure = block(breakable: false, width: 100%, report(() => none) + figure)
  if number in json("floated.json") {
    block(height: 0pt, above: 0pt, below: 1em)
    place(top, float: true, clearance: 1em, figure)
  } else { figure }
}

// What is written in on a key.
#let written(size, body) = {
  set par(leading: 0.4em)
  show math.equation: math.bold
  text(size, fill: pen, weight: "bold", body)
}

// A marked entry in feedback, or an option that was not ticked.
#let judged(tone, body) = if tone == "unused" { body } else {
  let inks = (right: rgb("#12692f"), partly: rgb("#8a5200"), wrong: pen, neutral: black)
  text(fill: inks.at(tone), weight: "bold", body)
}

#let blank(width, body) = box(width: width, stroke: (bottom: 0.6pt + muted), outset: (bottom: 3pt), inset: (x: 3pt), context {
  let needs = if body == none { 0pt } else { measure(body, width: width - 6pt).height }
  box(width: 100%, height: if needs > 22pt { needs } else { 16pt }, place(bottom + start, body))
})

#let tick(several, ticked) = box(
  width: 10pt, height: 10pt, baseline: 1.6pt, radius: if several { 0.5pt } else { 5pt }, stroke: 0.7pt, inset: 1.6pt,
  if ticked { block(width: 100%, height: 100%, fill: pen, radius: if several { 0pt } else { 5pt }) },
)

#let room(lines, pitch, ruled, long, body) = block(breakable: long, width: 100%, above: 0.6em, below: 0.8em, {
  if body == none {
    let stroke = if ruled { (bottom: 0.4pt + rule) }
    for _ in range(lines) { block(width: 100%, height: pitch, spacing: 0pt, stroke: stroke) }
  } else {
    let body = block(width: 100%, inset: (left: 8pt, y: 4pt), stroke: (left: 1.5pt + pen), text(10pt, fill: pen, body))
    grid(columns: (0pt, 1fr), block(height: lines * pitch), body)
  }
})

// Takes a share of what the page has left, which is known only once the page is full. Too little stays empty.
#let spare-room(share, label, body) = block(width: 100%, height: share, above: 0pt, below: 0pt, layout(size => {
  if size.height > 56pt {
    place(top, dy: 14pt, block(width: size.width, height: size.height - 14pt, stroke: (paint: rule, thickness: 0.5pt, dash: "dashed"), {
      place(top + start, pad(4pt, text(8pt, fill: muted, label)))
      body
    }))
  }
}))

#let at-least(height, tight, body) = grid(
  columns: (0pt, 1fr), block(height: height), block(width: 100%, inset: (y: if tight { 1pt } else { 4pt }), body),
)

#let tabled(style: "", long: false, caption: none, size: 0pt, padding: (:), columns: (), sides: (), heads: 0, head: (), cells: (), form-stroke: 0.5pt + muted) = {
  let gap = if style == "bare" { 0.7em } else { 1.1em }
  if long {  // it does not start with only a row or two at the foot of a page
    block(breakable: false, height: 85pt, above: gap, below: 0pt)
    v(-85pt)
  }
  block(breakable: long, width: 100%, above: if long { 0pt } else { gap }, below: gap, {
    if caption != none { block(sticky: true, below: 0.6em, text(9.5pt, caption)) }
    set text(size)
    set par(leading: 0.55em)
    set table.cell(breakable: false)
    let height(y) = if y < heads { bottom } else if style == "form" { horizon } else { top }
    table(
      columns: columns,
      align: (x, y) => sides.at(x) + height(y),
      inset: (x, _) => if style == "bare" and x == 0 { (left: 0pt, right: padding.x, y: padding.y) } else { padding },
      fill: (_, y) => if style == "form" and y < heads { luma(243) },
      stroke: (_, y) => if style == "form" { form-stroke } else if style == "ruled" and y >= heads { (bottom: 0.4pt + rule) },
      ..if heads > 0 { (table.header(..head, table.hline(stroke: 0.8pt)),) },
      ..cells,
    )
  })
}
