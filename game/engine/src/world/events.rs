//! Named events, called for every subscriber or only for those in an area.
//!
//! Handlers run at once, and may change anything. One that is unsubscribed before its turn is not
//! called; one that subscribes during a call hears the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::calls::{Arguments, CallValues, FunctionId, Target};
use super::{CallError, Callback, Shared, World};
use crate::{Area, Handle, StateKey, Text, Value};

const MOST_EVENTS: usize = 10_000;
const MOST_SUBSCRIPTIONS: usize = 1_000_000;

/// Numbers events and subscriptions in the order in which they were made.
type Serial = u64;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Event {
    serial: Serial,
    enabled: bool,
    /// Each subscription, with the list that holds it.
    subscribers: BTreeMap<Serial, usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Subscription {
    serial: Serial,
    event: Serial,
    target: Target,
    arguments: Arguments,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Events {
    by_name: BTreeMap<Text, Event>,
    names: BTreeMap<Serial, Text>,
    /// The level's subscriptions, then each entity's, so that a query hit leads straight to them.
    lists: Vec<SmallVec<[Subscription; 1]>>,
    serials: Serial,
    subscriptions: usize,
    /// All of the above that the rules can tell apart, kept up to date so that keys stay cheap.
    digest: u64,
}

fn list_of(owner: Option<Handle>) -> usize {
    owner.map_or(0, |entity| entity.index() + 1)
}

impl Events {
    pub fn subscriptions(&self) -> usize {
        self.subscriptions
    }

    pub fn add_to_key(&self, key: &mut StateKey) {
        key.add(self.digest);
    }

    /// Puts a fact into the digest, or takes it out if it was there.
    fn toggle(&mut self, name: &str, mut fact: StateKey) {
        fact.add_text(name);
        self.digest ^= fact.finish();
    }

    fn toggle_state(&mut self, name: &str, enabled: bool) {
        let mut fact = StateKey::default();
        fact.add(enabled.into());
        self.toggle(name, fact);
    }

    /// A built-in entity's subscriptions follow from its kind. They stay out of the digest, where
    /// its index would tell it from others like it.
    fn toggle_subscription(&mut self, name: &str, target: &Target, arguments: &[Value]) {
        if target.owner.is_none() || matches!(target.function, FunctionId::Script(..)) {
            self.toggle(name, target.key(arguments));
        }
    }

    /// Removes the subscriptions in one list that match. Returns whether any did.
    fn unsubscribe(&mut self, list: usize, matches: impl Fn(&Subscription) -> bool) -> bool {
        let mut found = false;
        while let Some(at) = self
            .lists
            .get(list)
            .and_then(|all| all.iter().position(&matches))
        {
            let gone = self.lists[list].remove(at);
            let name = self.names[&gone.event].clone();
            self.toggle_subscription(&name, &gone.target, &gone.arguments);
            self.subscriptions -= 1;
            if let Some(event) = self.by_name.get_mut(&name) {
                event.subscribers.remove(&gone.serial);
            }
            found = true;
        }
        found
    }

    pub fn forget(&mut self, entity: Handle) {
        self.unsubscribe(list_of(Some(entity)), |_| true);
    }

    fn find(&self, name: &str) -> Result<&Event, CallError> {
        self.by_name
            .get(name)
            .ok_or_else(|| CallError::UnknownEvent(name.into()))
    }
}

impl<S: Shared> World<S> {
    /// Creates the event, enabled. Returns false, and changes nothing, if it exists.
    pub fn create_event(&mut self, name: &str) -> bool {
        if self.event_exists(name) {
            return false;
        }
        if self.events.by_name.len() >= MOST_EVENTS {
            self.flooded(format_args!("more than {MOST_EVENTS} events"));
        }
        let events = Arc::make_mut(&mut self.events);
        events.serials += 1;
        let event = Event {
            serial: events.serials,
            enabled: true,
            subscribers: BTreeMap::new(),
        };
        events.names.insert(event.serial, name.into());
        events.by_name.insert(name.into(), event);
        events.toggle_state(name, true);
        true
    }

    /// Deletes the event with all its subscriptions.
    pub fn delete_event(&mut self, name: &str) -> Result<(), CallError> {
        let event = self.events.find(name)?.clone();
        let events = Arc::make_mut(&mut self.events);
        for list in event.subscribers.into_values() {
            events.unsubscribe(list, |subscription| subscription.event == event.serial);
        }
        events.toggle_state(name, event.enabled);
        events.by_name.remove(name);
        events.names.remove(&event.serial);
        Ok(())
    }

    pub fn event_exists(&self, name: &str) -> bool {
        self.events.by_name.contains_key(name)
    }

    pub fn is_subscribed(&self, name: &str, entity: Handle) -> bool {
        let mut own = self
            .events
            .lists
            .get(list_of(Some(entity)))
            .into_iter()
            .flatten();
        let event = self.events.by_name.get(name);
        event.is_some_and(|event| own.any(|subscription| subscription.event == event.serial))
    }

    /// Whether calling it would reach anything.
    pub fn has_subscribers(&self, name: &str) -> bool {
        let event = self.events.by_name.get(name);
        event.is_some_and(|event| event.enabled && !event.subscribers.is_empty())
    }

    /// The entities that it would reach, in the order in which they subscribed.
    pub fn subscribers(&self, name: &str) -> impl Iterator<Item = Handle> + use<'_, S> {
        let event = self.events.by_name.get(name).filter(|event| event.enabled);
        let lists = event.into_iter().flat_map(|it| it.subscribers.values());
        lists.filter_map(|list| self.at_index(list.checked_sub(1)?))
    }

    pub fn is_event_enabled(&self, name: &str) -> bool {
        self.events
            .by_name
            .get(name)
            .is_some_and(|event| event.enabled)
    }

    /// Calling a disabled event does nothing. Its subscriptions are kept.
    pub fn set_event_enabled(&mut self, name: &str, enabled: bool) -> Result<(), CallError> {
        let was = self.events.find(name)?.enabled;
        let events = Arc::make_mut(&mut self.events);
        events.toggle_state(name, was);
        events.toggle_state(name, enabled);
        if let Some(event) = events.by_name.get_mut(name) {
            event.enabled = enabled;
        }
        Ok(())
    }

    /// Subscribing the same function again replaces its arguments.
    pub fn subscribe(&mut self, name: &str, callback: Callback) -> Result<(), CallError> {
        let event = self.events.find(name)?.serial;
        let (target, arguments) = self.bind(callback)?;
        if self.events.subscriptions >= MOST_SUBSCRIPTIONS {
            self.flooded(format_args!("more than {MOST_SUBSCRIPTIONS} subscriptions"));
        }
        self.tie(target.owner);
        let events = Arc::make_mut(&mut self.events);
        let list = list_of(target.owner);
        events.unsubscribe(list, |old| old.event == event && old.target == target);
        events.toggle_subscription(name, &target, &arguments);
        events.subscriptions += 1;
        events.serials += 1;
        let serial = events.serials;
        if events.lists.len() <= list {
            events.lists.resize_with(list + 1, SmallVec::new);
        }
        events.lists[list].push(Subscription {
            serial,
            event,
            target,
            arguments,
        });
        if let Some(event) = events.by_name.get_mut(name) {
            event.subscribers.insert(serial, list);
        }
        Ok(())
    }

    /// Returns whether the function was subscribed.
    pub fn unsubscribe(&mut self, name: &str, callback: Callback) -> Result<bool, CallError> {
        let event = self.events.find(name)?.serial;
        let (target, _) = self.bind(callback)?;
        let matches = |old: &Subscription| old.event == event && old.target == target;
        Ok(Arc::make_mut(&mut self.events).unsubscribe(list_of(target.owner), matches))
    }

    /// Calls every subscriber, in the order in which they subscribed. Returns how many.
    pub fn call_event(&mut self, name: &str, values: &[Value]) -> Result<usize, CallError> {
        let event = self.events.find(name)?;
        let subscribers = event.subscribers.iter().filter(|_| event.enabled);
        let mut due = DueCalls::new();
        due.extend(subscribers.map(|(serial, list)| (*list as u32, *serial)));
        Ok(self.deliver(&due, values))
    }

    /// Calls the subscribed entities whose centres are in `area`, by index. Returns how many.
    pub fn call_area_event(
        &mut self,
        name: &str,
        area: Area,
        values: &[Value],
    ) -> Result<usize, CallError> {
        let event = self.events.find(name)?;
        let mut due = DueCalls::new();
        if event.enabled && !event.subscribers.is_empty() {
            let lists = &self.events.lists[..];
            self.visit_within(&area, |entity| {
                let list = list_of(Some(entity));
                for subscription in lists.get(list).map_or(&[][..], |own| own) {
                    if subscription.event == event.serial {
                        due.push((list as u32, subscription.serial));
                    }
                }
            });
            due.sort_unstable();
        }
        self.trace.areas.push(area);
        Ok(self.deliver(&due, values))
    }

    fn deliver(&mut self, due: &[(u32, Serial)], values: &[Value]) -> usize {
        let mut called = 0;
        for &(list, serial) in due {
            let list = self.events.lists.get(list as usize);
            let found = list.and_then(|list| list.iter().find(|each| each.serial == serial));
            let Some(subscription) = found else {
                continue;
            };
            if let Some(native) = self.native(&subscription.target)
                && subscription.arguments.is_empty()
            {
                self.invoke_native(native, values);
            } else if self.is_listening(&subscription.target) {
                let target = subscription.target.clone();
                let bound = subscription.arguments.iter();
                let all: CallValues = bound.chain(values).cloned().collect();
                self.invoke(&target, &all);
            } else {
                continue;
            }
            called += 1;
        }
        called
    }
}

/// The subscriptions that one call will reach, each as its list and its serial.
type DueCalls = SmallVec<[(u32, Serial); 128]>;
