//! Reads how much work an outside solver has done, from the statistics that it prints.
//!
//! MiniSat and Glucose write `conflicts : 5`, CaDiCaL and Kissat `c conflicts: 5`, and PicoSAT
//! `c 5 conflicts`.

/// Each figure is `None` if the solver does not print it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub decisions: Option<u64>,
    pub conflicts: Option<u64>,
    pub propagations: Option<u64>,
}

impl Statistics {
    pub fn read(printed: &str) -> Self {
        // Under this heading, CaDiCaL leaves out a figure that is 0.
        let unprinted = printed.contains("[ statistics ]").then_some(0);
        let figure = |name| printed.lines().find_map(|line| figure_in(line, name)).or(unprinted);
        Self {
            decisions: figure("decisions"),
            conflicts: figure("conflicts"),
            propagations: figure("propagations"),
        }
    }
}

fn figure_in(line: &str, name: &str) -> Option<u64> {
    let line = line.strip_prefix("c ").unwrap_or(line);
    // An indented line is a part of some other figure.
    let figure = match line.strip_prefix(name) {
        Some(rest) => rest.trim_start().strip_prefix(':')?.split_whitespace().next()?,
        None => line.strip_suffix(name)?.trim_end(),
    };
    figure.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_is_read_and_nothing_is_made_up() {
        for (printed, expected) in [
            (
                "| Conflicts | ORIGINAL |\nconflicts    : 5    (918 /sec)\n\
                 decisions    : 9    (0.00 % random)\npropagations : 753\nconflict literals : 7",
                [Some(9), Some(5), Some(753)],
            ),
            (
                "c --- [ statistics ] ---\nc chronological:  2  33 %  of conflicts\n\
                 c   conflicts:  1\nc propagations:  729  2.25 M  per second",
                [Some(0), Some(0), Some(729)],
            ),
            ("c 16 conflicts\nc 0 decisions\ns UNSATISFIABLE", [Some(0), Some(16), None]),
            ("s UNSATISFIABLE", [None; 3]),
        ] {
            let Statistics { decisions, conflicts, propagations } = Statistics::read(printed);
            assert_eq!([decisions, conflicts, propagations], expected, "{printed}");
        }
    }
}
