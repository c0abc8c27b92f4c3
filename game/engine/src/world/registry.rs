//! The kinds of entity that a game knows, by name. Kinds are made at run time and have a parent.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dispatch::Hooks;
use super::fields::{self, FieldStorage};
use super::life::NO_ROW;
use super::table::{Life, Row, Table};
use super::{Behaviour, Logic, Node, Shared};
use crate::draw::Art;
use crate::{Field, FieldError, FieldId, Handle, Problem, Reflect, Role, Text, Value, nearest};

/// A kind's number in its registry. Files hold its id, never this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kind(pub(super) u16);

impl Kind {
    /// The root of all kinds: a scene node with no behaviour. Its id is `base:entity`.
    pub const ENTITY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Default)]
struct NoBehaviour;

impl Reflect for NoBehaviour {}

impl<S: Shared> Behaviour<S> for NoBehaviour {}

#[derive(Clone)]
pub(super) struct KindInfo<S: Shared> {
    id: Text,
    parent: Option<Kind>,
    pub fields: Vec<Field>,
    /// Where each of `fields` is stored.
    pub places: Vec<FieldStorage>,
    /// One row, which holds the defaults: creation copies it.
    pub prototype: Table<S>,
    /// The parent's first.
    pub logic: Arc<[Arc<dyn Logic<S>>]>,
    pub cyclic: bool,
    /// The names that a declared field may take over.
    yielding: &'static [&'static str],
    art: Option<Arc<Art>>,
    extension: Option<Arc<dyn Any + Send + Sync>>,
}

/// Built before a world is loaded, then shared by every clone of it, on any thread.
#[derive(Clone)]
pub struct Registry<S: Shared> {
    pub(super) kinds: Vec<KindInfo<S>>,
    by_id: BTreeMap<Text, Kind>,
}

impl<S: Shared> Default for Registry<S> {
    fn default() -> Self {
        let mut registry = Self {
            kinds: Vec::new(),
            by_id: BTreeMap::new(),
        };
        registry.add::<NoBehaviour>("base:entity");
        registry.kinds[0].parent = None;
        registry
    }
}

impl<S: Shared> Registry<S> {
    /// Adds a kind written in Rust.
    ///
    /// # Panics
    /// If the id is taken, which for a built-in kind is a mistake in the program.
    pub fn add<T: Behaviour<S>>(&mut self, id: &str) -> Kind {
        let (fields, places): (Vec<_>, _) = fields::of::<T>().unzip();
        let row = Row {
            handle: Handle {
                index: 0,
                generation: 0,
            },
            look: Kind::ENTITY,
            groups: T::GROUPS,
            order: T::ORDER,
            life: Life::Joining,
            tied: false,
            initialised: false,
        };
        let info = KindInfo {
            id: id.into(),
            parent: Some(Kind::ENTITY),
            cyclic: fields.iter().any(|f| matches!(f.role, Role::Cyclic(_))),
            yielding: &[],
            fields,
            places,
            prototype: Table {
                kind: Kind::ENTITY,
                order: T::ORDER,
                is_home: true,
                hooks: Hooks::of::<T>(),
                scripted: false,
                live: 0,
                joining_from: NO_ROW,
                running: Default::default(),
                rows: vec![row],
                nodes: vec![Node::default()],
                components: Box::new(vec![T::default()]),
                values: Vec::new(),
                stride: 0,
            },
            art: None,
            extension: None,
            logic: Arc::new([]),
        };
        self.insert(info).expect("built-in kinds have distinct ids")
    }

    /// Has a kind that is written in Rust count as a subtype of another.
    ///
    /// # Panics
    /// Unless its fields begin with the parent's, which is a mistake in the program.
    pub fn set_parent(&mut self, kind: Kind, parent: Kind) {
        assert!(self.fields(kind).starts_with(self.fields(parent)));
        self.kinds[kind.index()].parent = Some(parent);
    }

    /// Lets a subtype declare fields of its own with these names. The kind's own then go by
    /// `inherited.NAME` there. So a kind can gain a field without breaking what extends it.
    pub fn yield_names(&mut self, kind: Kind, names: &'static [&'static str]) {
        self.kinds[kind.index()].yielding = names;
    }

    /// Adds a kind that has all that `parent` has now. Give it more before extending it in turn.
    pub fn extend(&mut self, id: &str, parent: Kind) -> Result<Kind, Problem> {
        self.insert(KindInfo {
            id: id.into(),
            parent: Some(parent),
            ..self.info(parent).clone()
        })
    }

    fn insert(&mut self, mut info: KindInfo<S>) -> Result<Kind, Problem> {
        if self.by_id.contains_key(&info.id) {
            return Err(Problem::new(format!(
                "the type {} is defined twice",
                info.id
            )));
        }
        let number = u16::try_from(self.kinds.len());
        let kind = Kind(number.map_err(|_| Problem::new("there are more than 65,536 types"))?);
        info.prototype.kind = kind;
        info.prototype.rows[0].look = kind;
        self.by_id.insert(info.id.clone(), kind);
        self.kinds.push(info);
        Ok(kind)
    }

    /// Gives a kind one more field.
    pub fn declare(&mut self, kind: Kind, field: Field, default: &Value) -> Result<(), Problem> {
        let taken = self.field(kind, &field.path);
        let info = &mut self.kinds[kind.index()];
        if let Ok(own) = taken
            && info.yielding.contains(&field.path.as_str())
            && matches!(info.places[own.0], FieldStorage::Component(_))
        {
            info.fields[own.0].path = crate::format_text!("inherited.{}", field.path);
        } else if taken.is_ok() {
            let id = self.id(kind);
            let path = &field.path;
            return Err(Problem::new(format!("{id} already has a field `{path}`")));
        }
        let info = &mut self.kinds[kind.index()];
        let default = field.accept(default).map_err(Problem::new)?;
        info.cyclic |= matches!(field.role, Role::Cyclic(_));
        info.places.push(FieldStorage::Value(info.prototype.stride));
        info.fields.push(field);
        info.prototype.values.push(default);
        info.prototype.stride += 1;
        Ok(())
    }

    /// Changes what a new entity of this kind starts with. A kind has no default `name`.
    pub fn set_default(&mut self, kind: Kind, path: &str, value: &Value) -> Result<(), FieldError> {
        let (field, value) = self.check(kind, path, value)?;
        let info = &mut self.kinds[kind.index()];
        info.places[field.0].write(&mut info.prototype, 0, &value);
        info.prototype.order = info.prototype.rows[0].order;
        Ok(())
    }

    /// Adds a script, which runs after the logic that the kind has so far.
    pub fn attach(&mut self, kind: Kind, logic: Arc<dyn Logic<S>>) {
        let info = &mut self.kinds[kind.index()];
        info.logic = info.logic.iter().cloned().chain([logic]).collect();
        info.prototype.scripted = true;
    }

    /// Lets files go on using an id that a kind has been renamed from.
    pub(crate) fn alias(&mut self, old_id: &str, kind: Kind) {
        self.by_id.entry(old_id.into()).or_insert(kind);
    }

    #[inline]
    pub(super) fn info(&self, kind: Kind) -> &KindInfo<S> {
        &self.kinds[kind.index()]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<S> {
        (0..self.kinds.len()).map(|number| Kind(number as u16))
    }

    pub fn kind(&self, id: &str) -> Option<Kind> {
        self.by_id.get(id).copied()
    }

    /// Like [`Self::kind`], with a message that suggests the nearest id.
    pub fn require(&self, id: &str) -> Result<Kind, Problem> {
        self.kind(id).ok_or_else(|| {
            let like = nearest(id, self.by_id.keys().map(Text::as_str)).unwrap_or_default();
            Problem::new(format!("unknown type `{id}`; the nearest is `{like}`"))
        })
    }

    pub fn id(&self, kind: Kind) -> &Text {
        &self.info(kind).id
    }

    pub fn parent(&self, kind: Kind) -> Option<Kind> {
        self.info(kind).parent
    }

    /// Whether `kind` is `ancestor` or one of its subtypes.
    pub fn is_a(&self, kind: Kind, ancestor: Kind) -> bool {
        std::iter::successors(Some(kind), |kind| self.parent(*kind)).any(|each| each == ancestor)
    }

    /// Has the kind, and those that extend it from now on, drawn as this. The rules never see it.
    pub fn set_art(&mut self, kind: Kind, art: Art) {
        self.kinds[kind.index()].art = Some(art.into());
    }

    pub fn art(&self, kind: Kind) -> Option<&Arc<Art>> {
        self.info(kind).art.as_ref()
    }

    /// Keeps a game's own description of the kind. Those that extend it from now on inherit that.
    pub fn set_extension(&mut self, kind: Kind, extension: Arc<dyn Any + Send + Sync>) {
        self.kinds[kind.index()].extension = Some(extension);
    }

    #[inline]
    pub fn extension<T: 'static>(&self, kind: Kind) -> Option<&T> {
        self.info(kind).extension.as_ref()?.downcast_ref()
    }

    pub fn is_scripted(&self, kind: Kind) -> bool {
        self.info(kind).prototype.scripted
    }

    /// Its scripts, the parent's first.
    pub fn logic(&self, kind: Kind) -> &[Arc<dyn Logic<S>>] {
        &self.info(kind).logic
    }

    /// The component that a new entity of this kind starts with, if it is a `T`.
    pub fn prototype<T: 'static>(&self, kind: Kind) -> Option<&T> {
        self.info(kind).prototype.components.typed()?.first()
    }

    /// The same with these fields set, passing over any that it would refuse.
    pub fn component_with<T>(&self, kind: Kind, fields: &[(Text, Value)]) -> Option<T>
    where
        T: Reflect + Clone + 'static,
    {
        let mut component = self.prototype::<T>(kind)?.clone();
        for (place, value) in self.accepted(kind, fields) {
            if let FieldStorage::Component(leaf) = place {
                component.set_leaf(leaf, &value);
            }
        }
        Some(component)
    }

    /// The like for its scene node.
    pub fn node_with(&self, kind: Kind, fields: &[(Text, Value)]) -> Node {
        let mut node = self.info(kind).prototype.nodes[0];
        for (place, value) in self.accepted(kind, fields) {
            if let FieldStorage::Node(leaf) = place {
                node.set_leaf(leaf, &value);
            }
        }
        node
    }

    fn accepted(
        &self,
        kind: Kind,
        fields: &[(Text, Value)],
    ) -> impl Iterator<Item = (FieldStorage, Value)> {
        fields.iter().filter_map(move |(path, value)| {
            let (field, value) = self.check(kind, path, value).ok()?;
            Some((self.info(kind).places[field.0], value))
        })
    }

    /// The fields that every entity has, then the kind's own.
    pub fn fields(&self, kind: Kind) -> &[Field] {
        &self.info(kind).fields
    }

    pub fn field(&self, kind: Kind, path: &str) -> Result<FieldId, FieldError> {
        let fields = self.fields(kind);
        let place = fields.iter().position(|field| field.path == path);
        place
            .map(FieldId)
            .ok_or_else(|| FieldError::unknown(self.id(kind), path, fields))
    }

    pub fn default_value(&self, kind: Kind, path: &str) -> Result<Value, FieldError> {
        let info = self.info(kind);
        Ok(info.places[self.field(kind, path)?.0].read(&info.prototype, 0))
    }

    /// Whether the value could be set: if so, the field and the value as it would be stored.
    pub fn check(
        &self,
        kind: Kind,
        path: &str,
        value: &Value,
    ) -> Result<(FieldId, Value), FieldError> {
        let field = self.field(kind, path)?;
        Ok((field, self.fields(kind)[field.0].accept(value)?))
    }
}
