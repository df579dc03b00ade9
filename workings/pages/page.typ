#set page(paper: "a4", margin: 2cm, numbering: "1")
#set text(size: 10.5pt)
#set smartquote(enabled: false)
#show heading: set block(above: 1.5em, below: 0.9em)
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 2): set text(size: 11pt)

#let headline(body) = block(below: 1.2em, text(size: 17pt, weight: "bold", body))

#let colours = (strong: black, good: rgb("17692d"), bad: rgb("b3261e"), doubtful: rgb("8a5a00"))
#let styled(style, body) = if style == "code" { raw(body) } else {
  text(fill: colours.at(style), strong(body))
}

#let plot(svg, caption) = align(center, block(breakable: false, {
  image(bytes(svg), format: "svg", width: 62%)
  text(size: 0.9em, caption)
}))

// Cells come as flat lists. A table that runs over pages repeats its header.
#let data(caption, labels, breakable, header, rows, footer) = block(
  width: 100%,
  breakable: breakable,
  {
    if caption != none { block(sticky: true, below: 0.8em, caption) }
    set text(size: 0.9em)
    align(center, table(
      columns: header.len(),
      align: (x, y) => if x < labels { left } else { right },
      stroke: none,
      inset: (x: 0.5em, y: 0.42em),
      table.header(table.hline(stroke: 0.8pt), ..header, table.hline(stroke: 0.4pt)),
      ..rows,
      ..if footer.len() > 0 { (table.hline(stroke: 0.4pt), ..footer) },
      table.hline(stroke: 0.8pt),
    ))
  },
)

// Each row is one line of text, so that both sides and the reason share a baseline.
#let chain(rows) = block(spacing: 1.3em, inset: (left: 1em), layout(page => {
  let set-out(formula) = if formula != none {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    box(math.equation(math.display(formula)))
  }
  let rows = rows.map(((lhs, rhs, reason)) => (set-out(lhs), set-out(rhs), reason))
  let widest(rows, column) = calc.max(0pt, ..rows.map(row => measure(row.at(column)).width))
  let (margin, width) = (widest(rows, 0), widest(rows, 1))
  let room = page.width - margin - 3pt
  // Reasons start right of all rows, or else right of those that have one, or else go below.
  let explained = widest(rows.filter(row => row.last() != none), 1)
  let start = (width, explained).map(w => margin + w + 20pt).find(x => page.width - x >= 100pt)
  let note(reason) = text(size: 0.9em, fill: luma(70), reason)
  block(breakable: rows.len() > 5, for (k, (lhs, rhs, reason)) in rows.enumerate() {
    // What cannot be broken, such as one long fraction, shrinks.
    if width > room and measure(rhs).width > room {
      rhs = box(scale(room / measure(rhs).width * 100%, reflow: true, rhs))
    }
    let line = h(margin - measure(lhs).width) + lhs + h(3pt) + rhs
    let goes-on = lhs != none and k + 1 < rows.len() and rows.at(k + 1).first() == none
    block(breakable: false, sticky: goes-on, spacing: 0.8em, if reason == none { line } else if start != none {
      line + h(start - measure(line).width) + box(width: 1fr, note(reason))
    } else {
      line
      block(above: 0.6em, pad(left: margin + 2em, note(reason)))
    })
  })
}))
