//! Prints the result of `grade`.

use satdoku::{
    Puzzle, ReadError, Stop, Symbols, Verdict,
    report::{Grade, Improper},
};

use crate::cli::{
    print::{Field, Gist, Heading, Outcome, Page},
    status::Status,
};

pub struct Graded {
    pub grade: Result<Grade, Improper>,
    /// Why the attempt was taken to be empty, if it was.
    pub unreadable: Option<ReadError>,
}

impl Graded {
    fn verdict(&self) -> Verdict {
        self.grade.as_ref().map_or_else(Improper::verdict, |grade| grade.verdict)
    }
}

impl Outcome for Graded {
    const HEADING: Heading = Heading::of(&[
        "verdict",
        "correct",
        "wrong",
        "empty",
        "solved",
        "first_mistake",
        "move_count",
        "moves_before_mistake",
    ]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let mut fields = vec![Field::Word(self.verdict().name())];
        let Ok(grade) = &self.grade else {
            fields.extend([Field::Null, Field::Null, Field::Null, Field::Flag(false), Field::Null]);
            return fields;
        };
        let number = |count: usize| Field::Number(count as u64);
        fields.extend([grade.correct, grade.wrong, grade.empty].map(number));
        fields.push(Field::Flag(grade.solved));
        fields
            .push(grade.first_mistake.map_or(Field::Null, |entry| Field::Text(entry.to_string())));
        let of_moves = [grade.move_count, grade.moves_before_mistake];
        fields.extend(of_moves.map(|count| count.map_or(Field::Absent, number)));
        fields
    }

    fn stop(&self) -> Option<&Stop> {
        match &self.grade {
            Err(Improper::Stopped(stop)) => Some(stop),
            _ => None,
        }
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict())
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        if let Some(error) = &self.unreadable {
            page.warn(&format!("the attempt counts as empty, as {}", error.message()));
        }
        match &self.grade {
            Ok(grade) => page.totals.scores.add_grade(grade),
            Err(Improper::Stopped(stop)) => page.stopped(stop, "so the attempt has no grade"),
            Err(improper) => page.warn(&format!("{improper}, so the attempt has no grade")),
        }
        if !self.grade.as_ref().is_ok_and(|grade| grade.solved) {
            page.raise(Status::Negative);
        }
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        let Ok(grade) = &self.grade else {
            return page.line(page.whole_verdict(self.verdict()).name());
        };
        let Grade { correct, wrong, empty, .. } = grade;
        let outcome = match grade.solved {
            _ if page.is_partial() => "unknown",
            true => "solved",
            false => "unsolved",
        };
        page.write(&format!("{outcome}\t{correct} correct, {wrong} wrong, {empty} empty"));
        if let Some(mistake) = grade.first_mistake {
            page.write(&format!("; the first mistake is {mistake}"));
            if let Some(before) = grade.moves_before_mistake {
                page.write(&format!(", in move {}", before + 1));
            }
        }
        page.write("\n");
    }
}
