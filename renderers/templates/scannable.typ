// What a sheet that is to be scanned adds to page.typ: more room for a hand, and a report of where each blank is.

// Reports two opposite corners of the box or the cell that it stands in, under the writer's number for that place.
#let corners(number, wider: 0pt, lower: 0pt) = {
  let report = [#metadata(number)<corner>]
  place(top + left, dx: -wider, box(width: 0pt, height: 0pt, place(top + left, report)))
  place(bottom + right, dx: wider, dy: lower, box(width: 0pt, height: 0pt, place(top + left, report)))
}

#let measured-blank(number, width, body) = box(
  width: width, height: 20pt, stroke: (bottom: 0.7pt), outset: (bottom: 3pt), inset: (x: 3pt),
  corners(number, wider: 3pt, lower: 3pt) + place(bottom + start, body),
)

#let measured-tick(number, several) = box(
  width: 12pt, height: 12pt, baseline: 2.4pt, radius: if several { 0.5pt } else { 6pt }, stroke: 0.7pt, corners(number),
)

// Each line reports itself, since a long room may go on over the page.
#let measured-room(number, lines, pitch, ruled, long) = block(breakable: long, width: 100%, above: 0.6em, below: 0.8em, {
  let stroke = if ruled { (bottom: 0.4pt + rule) }
  for _ in range(lines) { block(width: 100%, height: pitch, spacing: 0pt, breakable: false, stroke: stroke, corners(number)) }
})

#let measured-image(number, body) = box(body + corners(number))

// `margins.json` has for each page a picture as large as the paper, and a line of text for its foot.
#let background = context {
  let margins = json("margins.json")
  [#metadata((page.width.pt(), page.height.pt()))<paper>]
  if here().page() <= margins.len() {
    let (picture, label) = margins.at(here().page() - 1)
    place(top + left, image(bytes(picture), format: "svg", width: page.width, height: page.height))
    place(bottom + right, dx: -2cm, dy: -33pt, box(width: 190pt, align(right, text(7.5pt, dir: ltr, fill: muted, label))))
  }
}

// A grey line would vanish from a scan in black and white.
#let tabled = tabled.with(form-stroke: 0.7pt)

#let plain-page-of = page-of

// The header leaves room at its right for a code.
#let page-of(..settings) = {
  set page(background: background)
  plain-page-of(header-width: 100% - 125pt, ..settings)
}
