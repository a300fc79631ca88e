//! A verdict, the forced cells, a diagnosis and a verified certificate as values, with no file and
//! no subprocess.

use satdoku::{Certificate, Level, Puzzle, Setter, Solver, Verdict, report::Finding};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = ".....1..1.43.31.".parse()?;
    let solver = Solver::new();

    let verdict = solver.check(&puzzle).verdict();
    println!("verdict: {verdict}");
    assert_eq!(verdict, Verdict::Multiple);

    let forced = solver.forced(&puzzle, Level::Exact).grid.ok_or("there is no solution")?;
    println!("forced: {forced}");
    assert_eq!(forced.open_count(), 4);

    let diagnosis = Setter::new(solver.clone()).diagnose(&puzzle);
    println!("diagnosis: {}", serde_json::to_string(&diagnosis)?);
    let Finding::Ambiguous { add, .. } = diagnosis.finding else {
        return Err("it is not ambiguous".into());
    };

    // With the givens that the diagnosis suggests, the puzzle is unique, and that can be proved.
    let mut givens = puzzle.givens().clone();
    for clue in add {
        if let satdoku::Clue::Given(cell, digit) = clue {
            givens.set(cell, Some(digit))?;
        }
    }
    let files = Certificate::prove(&puzzle.with_givens(givens)?, &solver)?.files();
    let claim = satdoku::verify_files(&files)?;
    println!("verified: {} is {}", claim.puzzle.givens(), claim.verdict);
    assert_eq!(claim.verdict, Verdict::Unique);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
