//! Planning on a background thread, which never touches Godot.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{Builder, JoinHandle};

use tactical_move_core::{Board, Effort, Order, Plan, Refusal, Result};

/// The planner recurses through a crowd, so its thread gets as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The threads that have not been joined. None may outlive the library.
static THREADS: Mutex<Vec<(Effort, JoinHandle<()>)>> = Mutex::new(Vec::new());

fn threads() -> MutexGuard<'static, Vec<(Effort, JoinHandle<()>)>> {
    THREADS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A plan that is being made.
pub struct Task {
    pub effort: Effort,
    /// The thread that does the work takes the input.
    input: Mutex<Option<(Board, Result<Vec<Order>>)>>,
    outcome: OnceLock<Result<Plan>>,
    has_thread: AtomicBool,
}

impl Task {
    pub fn start(board: Board, orders: Result<Vec<Order>>, effort: Effort) -> Arc<Self> {
        // A browser starts a thread only once the page is idle, and cannot wait for a thread to
        // end.
        let wants_thread = orders.is_ok() && !cfg!(target_family = "wasm");
        let task = Arc::new(Self {
            effort,
            input: Mutex::new(Some((board, orders))),
            outcome: OnceLock::new(),
            has_thread: AtomicBool::new(false),
        });
        let mut threads = threads();
        threads
            .extract_if(.., |(_, thread)| thread.is_finished())
            .for_each(|(_, thread)| drop(thread.join()));
        let worker = task.clone();
        if wants_thread
            && let Ok(thread) = Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || worker.run())
        {
            task.has_thread.store(true, Ordering::Relaxed);
            threads.push((task.effort.clone(), thread));
        }
        task
    }

    fn run(&self) {
        let input = self
            .input
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        if let Some((board, orders)) = input {
            // A panic in the planner is already logged, and must not leave the game waiting for
            // ever.
            let plan = AssertUnwindSafe(|| board.plan_moves(&orders?, &self.effort));
            self.outcome
                .get_or_init(|| catch_unwind(plan).unwrap_or(Err(Refusal::Cancelled)));
        }
    }

    /// The outcome, or None while the thread is working. With no thread, this call does the work.
    pub fn poll(&self) -> Option<Result<Plan>> {
        if let Err(cancelled) = self.effort.check() {
            return Some(Err(cancelled));
        }
        if !self.has_thread.load(Ordering::Relaxed) {
            self.run();
        }
        self.outcome.get().cloned()
    }
}

/// Cancels every plan, and waits for the threads to end.
pub fn stop_all() {
    let threads = std::mem::take(&mut *threads());
    threads.iter().for_each(|(effort, _)| effort.cancel());
    threads
        .into_iter()
        .for_each(|(_, thread)| drop(thread.join()));
}
