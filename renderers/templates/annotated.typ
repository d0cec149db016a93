// Scanned pages, each with signs on it and notes in a column that is added at its right.
#let annotated(width, height, column, picture, signs, notes) = page(
  width: width + column, height: height, margin: (left: width + 12pt, right: 12pt, y: 20pt), header: none, footer: none,
  background: place(top + right, rect(width: column, height: 100%, fill: luma(247), stroke: (left: 0.5pt + rule))),
  {
    set text(9pt)
    set par(spacing: 0.8em)
    let on-scan(x, y, body) = place(top + left, dx: x - width - 12pt, dy: y - 20pt, body)
    on-scan(0pt, 0pt, box(width: width, height: height, image(picture, width: 100%, height: 100%, fit: "contain", alt: "A scanned page")))
    for (x, y, sign) in signs { on-scan(x, y - 6pt, text(13pt, dir: ltr, sign)) }
    context {  // each note stands level with its place, unless the one before it reaches further down
      let reached = 20pt
      for (y, note) in notes {
        let tall = measure(note, width: column - 24pt).height
        let start = calc.max(reached, calc.min(y, height - 24pt - tall))
        v(start - reached)
        block(width: 100%, spacing: 0pt, note)
        v(12pt)
        reached = start + tall + 12pt
      }
    }
  },
)
