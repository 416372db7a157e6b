//! `TacticalMoveJob`.

use std::sync::{Arc, OnceLock};

use godot::classes::Engine;
use godot::prelude::*;
use tactical_move_core::{CellForm, Plan, Result};

use crate::background::Task;
use crate::log;
use crate::payload::{ResultStyle, results};

const EVERY_FRAME: &str = "process_frame";

/// A plan that is being made in the background.
///
/// [method MoveTransaction.plan_moves_async] starts a job. The job stays alive until completed,
/// even if you keep no reference.
///
/// ```gdscript
/// var plan: Dictionary = await moves.plan_moves_async(orders).wait()
/// moves.confirm_moves(plan)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct TacticalMoveJob {
    /// None for a job made with `new()`, which has nothing to do.
    task: Option<Arc<Task>>,
    /// The cell form of the handle that made the job.
    #[init(val = CellForm::Flat)]
    form: CellForm,
    delivered: OnceLock<Result<Plan>>,
    base: Base<RefCounted>,
}

#[godot_api]
impl TacticalMoveJob {
    /// Fires once, on the main thread and on a later frame, never during the call. Carries what
    /// [method MoveTransaction.plan_moves] would have returned, or `CANCELLED`.
    #[signal]
    fn completed(plan: VarDictionary);

    /// Whether [signal completed] has fired.
    ///
    /// Example: `spinner.visible = not job.is_done()`
    #[func]
    fn is_done(&self) -> bool {
        self.delivered.get().is_some()
    }

    /// What [signal completed] carried, or an empty Dictionary until then.
    ///
    /// Example: `if job.is_done(): moves.confirm_moves(job.get_result())`
    #[func]
    fn get_result(&self) -> VarDictionary {
        let _scope = self.form.enter();
        let describe = |outcome: &Result<Plan>| {
            ResultStyle::Transaction
                .finish(outcome.as_ref().map(results::plan).map_err(Clone::clone))
        };
        self.delivered.get().map(describe).unwrap_or_default()
    }

    /// Something to await for the plan, whether or not the job has finished.
    ///
    /// Example: `var plan: Dictionary = await job.wait()`
    #[func(gd_self)]
    fn wait(this: Gd<Self>) -> Variant {
        // Awaiting a value that is not a signal gives that value at once.
        if this.bind().is_done() || this.bind().task.is_none() {
            return this.bind().get_result().to_variant();
        }
        Signal::from_object_signal(&this, "completed").to_variant()
    }

    /// Stops the work. If [signal completed] has not fired yet, the signal then carries
    /// `CANCELLED`. Quitting the game also stops the work.
    ///
    /// Example: `job.cancel()`
    #[func]
    fn cancel(&self) {
        if let Some(task) = &self.task {
            task.effort.cancel();
        }
    }

    /// Here and in `poll`, the job is also the argument, so the pending call keeps the job alive.
    #[func(gd_self, rename = _listen)]
    fn listen(this: Gd<Self>, job: Variant) {
        let tree = Engine::singleton()
            .get_main_loop()
            .filter(|tree| tree.has_signal(EVERY_FRAME));
        match tree {
            Some(mut tree) => drop(tree.connect(EVERY_FRAME, &this.callable("_poll").bind(&[job]))),
            None => log::error("plan_moves_async() needs a SceneTree to deliver its plan"),
        }
    }

    #[func(gd_self, rename = _poll)]
    fn poll(this: Gd<Self>, job: Variant) {
        let Some(outcome) = this.bind().task.as_ref().and_then(|task| task.poll()) else {
            return;
        };
        if this.bind().delivered.set(outcome).is_err() {
            return;
        }
        if let Some(mut tree) = Engine::singleton().get_main_loop() {
            tree.disconnect(EVERY_FRAME, &this.callable("_poll").bind(&[job]));
        }
        let plan = this.bind().get_result();
        this.upcast::<Object>()
            .emit_signal("completed", &[plan.to_variant()]);
    }
}

impl TacticalMoveJob {
    pub fn watching(task: Arc<Task>, form: CellForm) -> Gd<Self> {
        let job = Gd::from_init_fn(|base| Self {
            task: Some(task),
            form,
            delivered: OnceLock::new(),
            base,
        });
        // Only the main thread may connect to the tree.
        job.callable("_listen").call_deferred(&[job.to_variant()]);
        job
    }
}
