//! Draws a puzzle's variant rules, each with the [`Look`] that its definition gives it.
//!
//! Drawings must not hide each other. So each claims the places that it covers, and a later one
//! moves to another *lane*, such as a thinner line or a dot further along the edge. If no lane is
//! free, or the usual drawing would mislead, the rule is written out in the legend, and a number
//! marks its cells. The legend also names the cells of drawings that run into each other.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{
    canvas::{CELL, Canvas, Point},
    shapes::{self, BLUE, GREY, PAPER, RING, SHADE, WINDOW},
};
use crate::{
    draw::{
        glossary::unseen_in_grid,
        plain::{exempts_marked, is_drawn_plainly, line_of_sight},
        statement::with_cells,
        tangles::{Medium, tangled},
        words::Showing,
    },
    puzzle::{
        Cell, Puzzle, Rule, RuleKind,
        rule::{
            definition::{Border, Look},
            windows::windows,
        },
    },
};

/// How many of the rules that are spelt out get a number in their cells. More would fill the grid.
const MOST_NUMBERED: usize = 100;
/// How far outside the grid a clue may stand, in cells. Clues for the same row or column stack
/// outwards.
const MOST_RINGS: isize = 4;
/// The colour of a cage that shares cells with another.
const SECOND_CAGE: &str = r##" color="#c01c28""##;

/// A place that only one drawing can occupy. The `u8` is the lane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Edge(Cell, Cell, u8),
    Step(Cell, Cell, u8),
    /// A cell, for the lines of one colour.
    Stroke(&'static str, Cell, u8),
    Cage(Cell, u8),
    /// The corner above and to the left of this row and column.
    Corner(usize, usize),
    Outside(isize, isize),
}

/// The rules of a puzzle, drawn.
pub struct Drawing<'a> {
    /// What lies beneath the lines of the grid, and what lies over them.
    pub under: Canvas,
    pub over: Canvas,
    /// What the picture cannot say by itself: whole-grid rules, and which line is which.
    pub legend: Vec<String>,
    /// The rules that the legend has to spell out besides, which may be thousands.
    pub overflow: Vec<&'a Rule>,
    /// How far the clues reach outside the grid, in cells.
    pub rings: isize,
    puzzle: &'a Puzzle,
    taken: BTreeSet<Place>,
    tags: BTreeMap<Cell, Vec<String>>,
    totals: BTreeMap<Cell, Vec<(String, &'static str)>>,
    /// The rules whose drawings would look alike without a serial number.
    series: Vec<&'a Rule>,
    spelt_out: usize,
    drawn: HashSet<&'a Rule>,
    tangled: HashSet<&'a Rule>,
}

impl<'a> Drawing<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let mut drawing = Self {
            under: Canvas::default(),
            over: Canvas::default(),
            legend: [puzzle.frame_lines(), unseen_in_grid(puzzle)].concat(),
            overflow: Vec::new(),
            rings: 0,
            puzzle,
            taken: BTreeSet::new(),
            tags: BTreeMap::new(),
            totals: BTreeMap::new(),
            series: Vec::new(),
            spelt_out: 0,
            drawn: HashSet::new(),
            tangled: HashSet::new(),
        };
        let mut rules = Vec::from_iter(puzzle.rules());
        let mut seen = HashSet::new();
        rules.retain(|&rule| seen.insert(rule));
        // A coloured line can give way by becoming thin, so those come last.
        rules.sort_by_key(|rule| matches!(rule.kind().definition().look, Look::Stroke(..)));
        let plain =
            Vec::from_iter(rules.iter().copied().filter(|rule| is_drawn_plainly(rule, puzzle)));
        drawing.tangled = tangled(&plain, Medium::Picture);
        let plain = HashSet::<&Rule>::from_iter(plain);
        // A negative rule refers to the dots that have found room, so it waits for them.
        let (negative, others): (Vec<&Rule>, Vec<&Rule>) =
            rules.iter().partition(|rule| rule.kind().is_negative() && !rule.cells().is_empty());
        for rule in others.into_iter().chain(negative) {
            if plain.contains(rule) && drawing.draw(rule).is_some() {
                drawing.drawn.insert(rule);
            } else {
                drawing.spell_out(rule);
            }
        }
        drawing.name_tangles(rules);
        let mut seen = HashSet::new();
        drawing.legend.retain(|entry| seen.insert(entry.clone()));
        drawing.write_corners();
        drawing
    }

    pub fn showing(&self, rule: &Rule) -> Showing {
        if !self.drawn.contains(rule) {
            Showing::Absent
        } else if self.tangled.contains(rule) {
            Showing::Unclear
        } else {
            Showing::Clear
        }
    }

    /// Gives the cells of each drawing that runs into another.
    fn name_tangles(&mut self, mut rules: Vec<&'a Rule>) {
        rules.retain(|rule| self.drawn.contains(rule));
        self.tangled = tangled(&rules, Medium::Picture);
        rules.retain(|rule| self.tangled.contains(rule));
        self.overflow.extend(rules.split_off(rules.len().min(MOST_NUMBERED)));
        self.legend.extend(rules.iter().map(|rule| format!("where drawings meet: {rule}")));
    }

    /// Claims the first lane in which all the drawing's places are free, and returns its number.
    /// `None` if there is no such lane.
    fn claim(&mut self, lanes: u8, places: impl Fn(u8) -> Vec<Place>) -> Option<u8> {
        let lane = (0..lanes)
            .find(|&lane| places(lane).iter().all(|place| !self.taken.contains(place)))?;
        self.taken.extend(places(lane));
        Some(lane)
    }

    fn tag(&mut self, cells: impl IntoIterator<Item = Cell>, text: &str) {
        for cell in BTreeSet::from_iter(cells) {
            self.tags.entry(cell).or_default().push(text.to_owned());
        }
    }

    /// A serial number, from 1, that tells apart rules with the same keyword. Rules that are
    /// `alike` share a number.
    fn serial(&mut self, rule: &'a Rule, alike: impl Fn(&Rule) -> bool) -> usize {
        if !self.series.iter().any(|other| alike(other)) {
            self.series.push(rule);
        }
        let peers =
            self.series.iter().filter(|other| other.kind().keyword() == rule.kind().keyword());
        1 + peers.take_while(|other| !alike(other)).count()
    }

    /// Writes a rule in the legend instead of drawing it. If it covers few cells, those are tagged
    /// with its number.
    fn spell_out(&mut self, rule: &'a Rule) {
        self.spelt_out += 1;
        if self.spelt_out > MOST_NUMBERED {
            self.overflow.push(rule);
            return;
        }
        let entry = legend_entry(rule, self.puzzle);
        let cells = BTreeSet::from_iter(rule.named_cells().filter(|cell| cell.layer().is_none()));
        let is_local = !rule.kind().is_whole_grid()
            && (1..self.puzzle.shape().cell_count() / 2).contains(&cells.len());
        if !is_local {
            self.legend.push(entry);
            return;
        }
        let number = format!("#{}", self.spelt_out);
        self.tag(cells, &number);
        self.legend.push(format!("{number}: {entry}"));
        let is_path = !rule.has_extra_cells()
            && rule.cells().len() > 1
            && rule.cells().windows(2).all(|step| step[0].touches(step[1]));
        if is_path {
            let path = rule.cells().iter().map(|&cell| Point::of(cell));
            self.under.line(path, "#b5835a", 3.0, r#"opacity="0.4""#);
        }
    }

    /// Draws a rule in its usual way. Returns `None` if it has no drawing, or there is no room for
    /// it.
    fn draw(&mut self, rule: &'a Rule) -> Option<()> {
        let kind = rule.kind();
        let cells = rule.cells();
        let numerals = rule.kind().numerals();
        let shape = self.puzzle.shape();
        let points: Vec<Point> = cells.iter().map(|&cell| Point::of(cell)).collect();
        let path = points.iter().copied();
        let middle = Point::among(cells);
        let keyword = kind.keyword();
        let with_numbers =
            numerals.iter().fold(keyword.to_owned(), |text, numeral| format!("{text} {numeral}"));
        let steps = |lane| {
            let place =
                |step: &[Cell]| Place::Step(step[0].min(step[1]), step[0].max(step[1]), lane);
            Vec::from_iter(cells.windows(2).map(place))
        };
        let look = kind.definition().look;
        if matches!(look, Look::Bulb(_) | Look::Rings(_) | Look::Diamonds | Look::Shaft(_)) {
            self.taken.extend(steps(0));
        }
        let mut legend = None;
        let mut explain = |text: &str| legend = Some(format!("{text}: {keyword}"));
        match look {
            Look::Numbered => return None,
            Look::Named if cells.is_empty() => legend = Some(with_numbers),
            Look::Named => {
                if !exempts_marked(rule, self.drawn.iter().copied()) {
                    return None;
                }
                legend = Some(with_numbers + " except marked");
            }
            Look::Crossed(rising, falling) => {
                shapes::diagonals(&mut self.under, shape, rising, falling);
                legend = Some(with_numbers);
            }
            Look::Windows(is_percent) => {
                for cell in BTreeSet::from_iter(windows(shape, is_percent).concat()) {
                    self.under.square(Point::of(cell), CELL, WINDOW);
                }
                shapes::diagonals(&mut self.under, shape, is_percent, false);
                explain("shaded windows");
            }
            Look::Diamonds => {
                self.under.line(path, BLUE, 2.5, "");
                for end in [points[0], points[points.len() - 1]] {
                    shapes::diamond(&mut self.under, end);
                }
                let mut mark = String::new();
                if *kind != RuleKind::Lockout(4) {
                    self.tag([cells[0], cells[cells.len() - 1]], &numerals.concat());
                    mark = format!(" marked {}", numerals.concat());
                }
                legend = Some(format!("line between diamonds{mark}: {with_numbers}"));
            }
            Look::Stroke(colour, name, initials) => {
                let apart_at = if self.tangled.contains(rule) { cells } else { &[] };
                let places = |lane| {
                    let own_colour = apart_at.iter().map(|&cell| Place::Stroke(colour, cell, lane));
                    steps(lane).into_iter().chain(own_colour).collect()
                };
                match self.claim(2, places)? {
                    0 => self.under.line(path, colour, 9.0, r#"opacity="0.5""#),
                    _ => self.under.line(path, colour, 3.0, ""),
                }
                let label = match kind {
                    RuleKind::Pairs(_) => {
                        format!("{initials}{}", self.serial(rule, |other| other.kind() == kind))
                    }
                    _ => format!("{initials}{}", numerals.concat()),
                };
                self.tag([cells[0]], &label);
                legend = Some(format!("{name} line {label}: {with_numbers}"));
            }
            Look::Shaded => {
                for point in path {
                    self.under.square(point, CELL, SHADE);
                }
                let label = format!("e{}", self.serial(rule, |other| other == rule));
                self.tag(cells.iter().copied(), &label);
                explain("shaded cells with the same e-number");
            }
            Look::Discs => {
                for point in path {
                    self.under.circle(point, 15.0, SHADE);
                }
            }
            Look::Squares => {
                for point in path {
                    self.under.square(point, 29.0, SHADE);
                }
            }
            Look::Tagged(tag) => {
                for point in path {
                    self.under.square(point, CELL, r##"fill="#d4b419" opacity="0.2""##);
                }
                let mut label = tag.to_string();
                if *kind == RuleKind::Clone {
                    label += &self.serial(rule, |other| other == rule).to_string();
                }
                self.tag(cells.iter().copied(), &label);
                explain(&format!("cells marked {tag}"));
            }
            Look::Chevrons(outwards) => {
                for &cell in cells {
                    shapes::chevrons(&mut self.under, cell, cells, outwards, shape);
                }
            }
            Look::Bulb(is_hollow) => {
                self.under.markup += r#"<g opacity="0.45">"#;
                self.under.line(path, GREY, 11.0, "");
                self.under.circle(points[0], 16.0, r##"fill="#8d939b""##);
                if is_hollow {
                    self.under.circle(points[0], 12.0, PAPER);
                    explain("hollow bulb");
                }
                self.under.markup += "</g>\n";
            }
            Look::Rings(is_dashed) => {
                let style = if is_dashed { r#"stroke-dasharray="4 6""# } else { "" };
                self.under.line(path, GREY, 2.5, style);
                self.under.circle(points[0], 16.0, RING);
                self.under.circle(points[points.len() - 1], 16.0, RING);
                if is_dashed {
                    explain("dashed line between circles");
                }
            }
            Look::Shaft(pill) => shapes::arrow(&mut self.under, &points[..pill], &points[pill..]),
            Look::Outline => {
                let places = |lane| cells.iter().map(|&cell| Place::Cage(cell, lane)).collect();
                let lane = self.claim(2, places)?;
                let (inset, colour) = if lane == 0 { (3.5, "") } else { (6.5, SECOND_CAGE) };
                shapes::outline(&mut self.over, cells, inset, colour, shape);
                let totals = self.totals.entry(*cells.iter().min()?).or_default();
                totals.extend(numerals.into_iter().map(|total| (total, colour)));
            }
            Look::Dot(fill, ink, usual) => {
                let at = self.on_edge(cells)?;
                let label = numerals.first().filter(|&number| number != usual);
                let style = format!(r##"fill="{fill}" stroke="#6b7078" stroke-width="1.2""##);
                self.over.circle(at, if label.is_some() { 6.5 } else { 4.5 }, &style);
                if let Some(label) = label {
                    self.over.text(at, 9.0, &format!(r#"fill="{ink}""#), label);
                }
            }
            Look::Letter => {
                let at = self.on_edge(cells)?;
                self.over.circle(at, 6.0, PAPER);
                self.over.text(at, 12.0, r#"font-weight="bold""#, &keyword.to_uppercase());
            }
            Look::Badge => {
                let last = cells.iter().max()?;
                self.claim(1, |_| vec![Place::Corner(last.row(), last.column())])?;
                shapes::badge(&mut self.over, middle, &numerals);
            }
            Look::Outside(border) => {
                let (down, right) = line_of_sight(cells);
                let place = |ring: isize| {
                    Place::Outside(
                        cells[0].row() as isize - ring * down,
                        cells[0].column() as isize - ring * right,
                    )
                };
                let lane =
                    self.claim(MOST_RINGS as u8, |lane| vec![place(1 + isize::from(lane))])?;
                let ring = 1 + isize::from(lane);
                self.rings = self.rings.max(ring);
                let at =
                    points[0].moved(-CELL * (ring * right) as f64, -CELL * (ring * down) as f64);
                shapes::outside_clue(&mut self.over, at, points[0], border, &numerals.concat());
                match border {
                    Border::Pointing => {}
                    Border::Bare => explain("number outside"),
                    Border::Circled => explain("circled number outside"),
                    Border::Boxed => explain("boxed number outside"),
                }
            }
        }
        self.legend.extend(legend);
        Some(())
    }

    /// A free point on the edge between two neighbours.
    fn on_edge(&mut self, cells: &[Cell]) -> Option<Point> {
        let first = cells[0].min(cells[1]);
        let second = cells[0].max(cells[1]);
        let lane = self.claim(3, |lane| vec![Place::Edge(first, second, lane)])?;
        let along = [0.0, 12.5, -12.5][usize::from(lane)];
        let middle = Point::among(cells);
        Some(if first.row() == second.row() {
            middle.moved(0.0, along)
        } else {
            middle.moved(along, 0.0)
        })
    }

    /// Writes the totals at the top left of their cells, and the tags at the bottom right.
    fn write_corners(&mut self) {
        let room_for_badge =
            |row, column| if self.taken.contains(&Place::Corner(row, column)) { 10.0 } else { 0.0 };
        for (&cell, totals) in &self.totals {
            let mut corner =
                Point::of(cell).moved(room_for_badge(cell.row(), cell.column()) - 18.0, -18.0);
            for (total, colour) in totals {
                let width = 1.0 + 5.4 * total.len() as f64;
                self.over.rectangle(corner, corner.moved(width, 8.5), PAPER);
                let style = format!(r#"text-anchor="start"{}"#, colour.replace("color", "fill"));
                self.over.text(corner.moved(0.3, 4.2), 8.5, &style, total);
                corner = corner.moved(width + 2.0, 0.0);
            }
        }
        for (&cell, tags) in &self.tags {
            let shift = room_for_badge(cell.row() + 1, cell.column() + 1);
            let text = if tags.len() > 3 {
                format!("{} +{}", tags[..2].join(" "), tags.len() - 2)
            } else {
                tags.join(" ")
            };
            let size = ((CELL - 6.0 - shift) / (0.68 * text.len() as f64)).min(7.0);
            self.under.text(
                Point::of(cell).moved(17.0 - shift, 14.0),
                size,
                r#"text-anchor="end""#,
                &text,
            );
        }
    }
}

/// The rule's line, or a sentence if that line is too long or has a table that nobody could follow.
pub fn legend_entry(rule: &Rule, puzzle: &Puzzle) -> String {
    let line = rule.abridged();
    let has_table = rule.with_parts().any(|part| matches!(part.kind(), RuleKind::Automaton(_)));
    if has_table || line != rule.to_string() { with_cells(rule, puzzle) } else { line }
}
