//! Periodic tasks.
//!
//! A task keeps no timer. It sits in a lane, a frequency and a phase, and whether a lane is due
//! follows from the tick's number alone. So running tasks changes nothing here, and clones of a
//! world go on sharing one scheduler.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::calls::{Arguments, CallValues, FunctionId, Target};
use super::{CallError, Callback, Shared, World};
use crate::{Handle, StateKey, TICKS_PER_SECOND};

/// After a stall, tasks make up for at most this many ticks. Older calls are dropped.
pub(super) const MOST_TICKS_CAUGHT_UP: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Lane {
    /// Calls a second.
    frequency: u32,
    /// In ticks.
    phase: u32,
}

impl Lane {
    /// True on exactly `frequency` ticks of every second, as evenly apart as whole ticks allow.
    fn is_due(self, tick: u32) -> bool {
        (tick % TICKS_PER_SECOND + self.phase) * self.frequency % TICKS_PER_SECOND < self.frequency
    }

    /// The ticks after which the pattern of calls repeats.
    fn period(frequency: u32) -> u32 {
        let repeats = |ticks: &u32| (ticks * frequency).is_multiple_of(TICKS_PER_SECOND);
        (1..TICKS_PER_SECOND)
            .find(repeats)
            .unwrap_or(TICKS_PER_SECOND)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Task {
    lane: Lane,
    priority: i32,
    /// Among equal priorities, the task that was set first runs first.
    serial: u64,
    arguments: Arguments,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scheduler {
    tasks: BTreeMap<Target, Task>,
    lanes: BTreeMap<Lane, BTreeSet<Target>>,
    serials: u64,
}

impl Scheduler {
    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    fn set(&mut self, target: Target, frequency: u32, priority: i32, arguments: Arguments) {
        let before = self.remove(&target);
        let lane = match &before {
            Some(task) if task.lane.frequency == frequency => task.lane,
            _ => (0..Lane::period(frequency))
                .map(|phase| Lane { frequency, phase })
                .min_by_key(|lane| self.lanes.get(lane).map_or(0, BTreeSet::len))
                .unwrap_or(Lane {
                    frequency,
                    phase: 0,
                }),
        };
        self.serials += 1;
        let serial = before.map_or(self.serials, |task| task.serial);
        self.lanes.entry(lane).or_default().insert(target.clone());
        self.tasks.insert(
            target,
            Task {
                lane,
                priority,
                serial,
                arguments,
            },
        );
    }

    fn remove(&mut self, target: &Target) -> Option<Task> {
        let task = self.tasks.remove(target)?;
        let lane = self.lanes.get_mut(&task.lane)?;
        lane.remove(target);
        if lane.is_empty() {
            self.lanes.remove(&task.lane);
        }
        Some(task)
    }

    pub fn forget(&mut self, entity: Handle) {
        let first = Target {
            owner: Some(entity),
            function: FunctionId::Native(0),
        };
        while let Some((target, _)) = self.tasks.range(&first..).next()
            && target.owner == first.owner
        {
            self.remove(&target.clone());
        }
    }

    /// Each task with how far it is through its period.
    pub fn add_to_key(&self, tick: u32, key: &mut StateKey) {
        for (target, task) in &self.tasks {
            let Lane { frequency, phase } = task.lane;
            let mut member = target.key(&task.arguments);
            member.add(frequency.into());
            member.add(task.priority as u64);
            member.add(((tick % TICKS_PER_SECOND + phase) % Lane::period(frequency)).into());
            key.add_unordered(member);
        }
    }
}

impl<S: Shared> World<S> {
    /// Calls the function `frequency` times a second, from the next tick on. Tasks that are due
    /// together run highest priority first. Setting a task again replaces its settings.
    pub fn set_periodic(
        &mut self,
        callback: Callback,
        frequency: u32,
        priority: i32,
    ) -> Result<(), CallError> {
        if !(1..=TICKS_PER_SECOND).contains(&frequency) {
            return Err(CallError::Frequency(frequency));
        }
        let (target, arguments) = self.bind(callback)?;
        self.tie(target.owner);
        Arc::make_mut(&mut self.scheduler).set(target, frequency, priority, arguments);
        Ok(())
    }

    /// Safe from inside any task: one that was still due on this tick does not run.
    /// Returns whether there was such a task.
    pub fn remove_periodic(&mut self, callback: Callback) -> bool {
        self.bind(callback)
            .is_ok_and(|(target, _)| Arc::make_mut(&mut self.scheduler).remove(&target).is_some())
    }

    /// For a world that has missed ticks and will not run them: its tasks make up for the last
    /// second of them, and keep their phase.
    pub fn catch_up(&mut self, missed: u32) {
        let made_up = missed.min(MOST_TICKS_CAUGHT_UP);
        self.ticks = self.ticks.wrapping_add(missed - made_up);
        for _ in 0..made_up {
            self.ticks = self.ticks.wrapping_add(1);
            self.trace.calls = 0;
            self.trace.steps = 0;
            self.run_due_tasks();
        }
    }

    #[inline]
    pub(super) fn run_due_tasks(&mut self) {
        if !self.scheduler.tasks.is_empty() {
            self.run_tasks();
        }
    }

    fn run_tasks(&mut self) {
        let Scheduler { tasks, lanes, .. } = &*self.scheduler;
        let mut due: SmallVec<[_; 32]> = lanes
            .iter()
            .filter(|(lane, _)| lane.is_due(self.ticks))
            .flat_map(|(_, targets)| targets)
            .map(|target| {
                let task = &tasks[target];
                (Reverse(task.priority), task.serial, target.clone())
            })
            .collect();
        due.sort_unstable();
        for (_, serial, target) in due {
            if let Some(task) = self.scheduler.tasks.get(&target)
                && task.serial == serial
                && self.is_listening(&target)
            {
                let values: CallValues = task.arguments.iter().cloned().collect();
                self.trace.tasks_run += 1;
                self.invoke(&target, &values);
            }
        }
    }
}
