//! Finds a smallest *hitting set*: the fewest elements that include a member of each of some sets.
//!
//! For example, {2, 4} hits {1, 2}, {2, 3} and {4}, and no single element does. The problem is
//! NP-hard, but the sets here are few. For each size in turn, a backtracking search branches on the
//! elements of the smallest set not yet hit.

use crate::sat::{Deadline, Stop};

/// A smallest hitting set, if there is one with a size in `sizes`. The caller must know that no
/// smaller size works.
pub fn smallest(
    sets: &[Vec<usize>],
    sizes: std::ops::Range<usize>,
    deadline: &Deadline,
) -> Result<Option<Vec<usize>>, Stop> {
    for size in sizes {
        if let Some(found) = within(sets.to_vec(), size, deadline)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// A hitting set of at most `budget` elements, if there is one.
fn within(
    mut sets: Vec<Vec<usize>>,
    budget: usize,
    deadline: &Deadline,
) -> Result<Option<Vec<usize>>, Stop> {
    deadline.check()?;
    sets.sort_by_key(Vec::len);
    let Some(mut choices) = sets.first().cloned() else { return Ok(Some(Vec::new())) };
    if disjoint_count(&sets) > budget {
        return Ok(None);
    }
    choices.sort_by_cached_key(|element| {
        std::cmp::Reverse(sets.iter().filter(|set| set.contains(element)).count())
    });
    for element in choices {
        let missed = sets.iter().filter(|set| !set.contains(&element)).cloned().collect();
        if let Some(mut found) = within(missed, budget - 1, deadline)? {
            found.push(element);
            return Ok(Some(found));
        }
        // No hitting set within the budget has this element, so the other branches can ignore it.
        for set in &mut sets {
            set.retain(|&other| other != element);
        }
    }
    Ok(None)
}

/// A lower bound on the size of a hitting set. It greedily picks disjoint sets, which need an
/// element each.
fn disjoint_count(sets: &[Vec<usize>]) -> usize {
    let mut is_taken = vec![false; sets.iter().flatten().max().map_or(0, |largest| largest + 1)];
    let mut count = 0;
    for set in sets {
        if !set.iter().any(|&element| is_taken[element]) {
            for &element in set {
                is_taken[element] = true;
            }
            count += 1;
        }
    }
    count
}
