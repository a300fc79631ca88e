//! Runs property tests with proptest. The library's unit tests use this file too.
//!
//! A *strategy* describes a kind of random input. When a test fails, proptest *shrinks* the input:
//! it tries simpler and simpler ones, and reports the last that still fails. The seeds are fixed,
//! so every run tries the same inputs, and no failure needs to be stored in a file.

use std::cell::RefCell;

use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestError, TestRunner},
};

/// The source of one test's random inputs. Each call draws new ones.
pub struct Trials {
    next_seed: u64,
}

impl Trials {
    pub fn seeded(seed: u64) -> Self {
        Self { next_seed: seed << 32 }
    }

    /// Runs the test on `count` inputs. The test fails by panicking, as any other does.
    pub fn run<S: Strategy>(&mut self, count: u32, strategy: S, test: impl FnMut(S::Value)) {
        // proptest takes only an `Fn`, but our tests keep count of the cases that they have seen.
        let test = RefCell::new(test);
        let outcome = self.runner(count).run(&strategy, |input| {
            test.borrow_mut()(input);
            Ok(())
        });
        match outcome {
            Ok(()) => {}
            Err(TestError::Abort(reason)) => panic!("no inputs could be made: {reason}"),
            Err(TestError::Fail(reason, input)) => {
                eprintln!("The smallest input that fails: {input:?}");
                // proptest hides the panics that it catches. This one is shown, with its place.
                test.borrow_mut()(input);
                panic!("it failed once, and then passed: {reason}");
            }
        }
    }

    /// One value that is never shrunk, for a test's setting or an input whose size is the point.
    pub fn sample<S: Strategy>(&mut self, strategy: S) -> S::Value {
        strategy.new_tree(&mut self.runner(1)).unwrap().current()
    }

    fn runner(&mut self, cases: u32) -> TestRunner {
        self.next_seed += 1;
        TestRunner::new(Config {
            cases,
            rng_seed: RngSeed::Fixed(self.next_seed),
            failure_persistence: None,
            // The default is four steps for each case, and a grid needs some for each cell.
            max_shrink_iters: 10_000,
            max_shrink_time: 60_000,
            ..Config::default()
        })
    }
}

/// The numbers below `count` in any order. It shrinks towards the rising order.
pub fn permutation(count: usize) -> impl Strategy<Value = Vec<usize>> {
    Just(Vec::from_iter(0..count)).prop_shuffle()
}
