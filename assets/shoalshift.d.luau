-- The scripting API of Shoalshift, for an editor's completion and type checks.
-- With luau-lsp, add this file to the setting `luau-lsp.types.definitionFiles`.

-- What a field, a bound argument or an event can hold. A table is a list or a record of these.
type Value = boolean | number | string | Entity | { [any]: any } | nil
type Direction = "north" | "east" | "south" | "west"
type CellColour = "white" | "black" | "stone"
-- "left", "right", "jump", "shift" or "enter"; one of the game's [actions]; and, if it has
-- `pointer = true`, "click", "right_click" or "middle_click".
type Control = string
type Easing = "linear" | "in" | "out" | "in_out" | "step"
type Group = "updateable" | "flushable" | "renderable"
type Removal = "drop" | "leave_node" | "pool"
type Anchor = "top_left" | "top" | "top_right" | "left" | "centre" | "right" | "bottom_left" | "bottom" | "bottom_right"
-- "ink", "paper", "stone", "coral", "gold", "teal", "danger", "contrast", "#rrggbb" or "#rrggbbaa".
type Paint = string
type Style = {
	outline: number?,
	radius: number?,
	align: ("left" | "centre" | "right")?,
	-- Text is wrapped to this.
	width: number?,
	-- An image is a sheet of so many frames, counted from 1 along each row.
	columns: number?,
	rows: number?,
	frame: number?,
	-- An image or a model is turned clockwise about its middle, in degrees.
	rotation: number?,
	-- A model is first turned about its own upright axis, in degrees.
	spin: number?,
}

type Menu = {
	title: string?,
	text: string?,
	-- From 1 to 10.
	items: { string | { label: string, note: (string | number)?, enabled: boolean? } },
	-- The place on the floor that it stands beside. With none it is in the middle.
	x: number?,
	y: number?,
	-- Whether Back, or a click elsewhere, closes it. By default they do not.
	cancel: boolean?,
	-- Whether the level stands still while it is open. By default it does.
	pause: boolean?,
}

type Field = {
	type: ("boolean" | "integer" | "number" | "string" | "choice" | "entity" | "list" | "record")?,
	default: Value,
	min: number?,
	max: number?,
	choices: { string }?,
	-- Only settings show in the editor. The solver tells states apart by all but bookkeeping.
	role: ("setting" | "rule" | "bookkeeping")?,
	-- For a count of ticks of which only the remainder by this matters.
	period: number?,
	doc: string?,
}

declare extern type Area with
end

declare extern type Entity with
	-- Any field can also be read and set as `entity.field`.
	[string]: any

	-- Reads a field by its path, such as "count" or "transform.position.x".
	function get(self, path: string): any
	function set(self, path: string, value: Value): ()
	function fields(self): { Field & { path: string } }
	-- False from the moment that it is removed.
	function exists(self): boolean
	function index(self): number
	function type(self): string
	-- Whether it is of this type or of one that extends it.
	function is_a(self, type: string): boolean
	function position(self): (number, number)
	function set_position(self, x: number, y: number): ()
	-- The column and row of the cell that holds its centre.
	function cell(self): (number, number)
	function join(self, group: Group): ()
	function leave(self, group: Group): ()
	function is_in(self, group: Group): boolean
	-- From 0 to 16. Lower orders update, flush and render first.
	function set_update_order(self, order: number): ()
	-- It is shut down at the start of the next tick. The default is "drop".
	function remove(self, mode: Removal?): ()

	-- Calls one of its functions now, with up to four values.
	function call(self, name: string, ...: Value): ()
	-- Calls one of its functions 1 to 60 times a second, with up to four values.
	function set_periodic(self, name: string, frequency: number, priority: number?, ...: Value): ()
	function remove_periodic(self, name: string): boolean
	-- The function gets up to four values bound here, and then the event's own.
	function subscribe(self, event: string, name: string, ...: Value): ()
	function unsubscribe(self, event: string, name: string): boolean
	-- Shows a button until the entity is removed. Gives its number, from 1 to 9.
	function add_button(self, label: string, name: string, ...: Value): number
	function remove_button(self, label: string): boolean
end

declare extern type Level with
	-- Of several with this name, the last.
	function entity(self, name: string): Entity?
	function entity_at_index(self, index: number): Entity?
	-- All entities, or those of one type. Subtypes count unless `subtypes` is false.
	function entities(self, type: string?, subtypes: boolean?): { Entity }
	function entities_in_cell(self, x: number, y: number): { Entity }
	function entities_in(self, area: Area): { Entity }
	-- Players count from 0.
	function diver(self, player: number?): Entity?
	function divers(self): { Entity }
	-- Takes from the pool if it can. The fields are set before its on_init.
	function create(self, type: string, x: number, y: number, fields: { [string]: Value }?): Entity
	-- Sets the diver down alive in a cell, in that cell's colour.
	function move_diver(self, diver: Entity, x: number, y: number, down: Direction?): ()
	function kill(self, diver: Entity): ()

	-- There are 60 to a second.
	function ticks(self): number
	function held(self, control: Control, player: number?): boolean
	-- True only on the tick on which it went down.
	function pressed(self, control: Control, player: number?): boolean
	-- In cells, or nil while the player has not pointed anywhere.
	function pointer(self): (number?, number?)
	-- In interface units from a point of the screen, as `draw:on_screen` measures them.
	function pointer_on_screen(self, anchor: Anchor?): (number?, number?)
	-- As math.random, which draws from the same seeded source.
	function random(self, m: number?, n: number?): number
	-- A cue such as "base:bell", or the path of a .wav or .ogg file.
	function sound(self, cue: string, x: number?, y: number?): ()
	-- A theme such as "base:music_reef", a file to loop, "" for silence, or nil for the world's own.
	function music(self, music: string?): ()
	-- The view glides to this centre. A zoom of 1 is the usual size. With nothing, it glides back.
	function set_camera(self, x: number?, y: number?, zoom: number?): ()
	-- By up to two cells, dying away over `seconds`.
	function shake(self, strength: number, seconds: number?): ()
	-- Carries a numeric field to a value, and then calls the entity's function `name`, if given.
	function tween(self, entity: Entity, path: string, to: number, seconds: number, easing: Easing?, name: string?, ...: Value): ()
	-- With no path, all of the entity's.
	function stop_tween(self, entity: Entity, path: string?): boolean
	-- Calls a function of an entity's, or of the level's, once.
	function after(self, seconds: number, owner: Entity | Level, name: string, ...: Value): ()
	-- The level's function `name` gets the item's place from 1, or nil, and then up to three values.
	function show_menu(self, menu: Menu, name: string, ...: Value): ()
	function close_menu(self): ()
	function has_menu(self): boolean
	-- Replaces the last message. The default is four seconds.
	function message(self, text: string, seconds: number?): ()
	function win(self): ()
	-- As a death: time runs back.
	function lose(self): ()
	-- Wins, and goes on to this floor of the game: its index from 0, or its path.
	function load(self, floor: number | string): ()
	-- Goes to this floor, or with none out of the game, and does not win.
	function give_up(self, floor: (number | string)?): ()

	-- Columns and rows.
	function size(self): (number, number)
	-- A crate or a shut door counts.
	function colour(self, x: number, y: number): CellColour
	function set_colour(self, x: number, y: number, colour: CellColour): ()
	-- For one who moves through `open` cells, which by default are the white ones.
	function is_solid(self, x: number, y: number, open: CellColour?): boolean
	-- Steps through cells of the first one's colour until one holds an entity.
	-- Gives the steps taken, and that entity.
	function cast(self, x: number, y: number, direction: Direction, reach: number?): (number, Entity?)
	function is_powered(self, channel: number): boolean
	-- For a subscriber of "sense": powers the channel until that event is next called.
	function power(self, channel: number): ()
	-- Has "sense" and "react" called on this tick.
	function stir(self): ()

	-- False if it was there already.
	function create_event(self, event: string): boolean
	function delete_event(self, event: string): ()
	function event_exists(self, event: string): boolean
	function enable_event(self, event: string): ()
	function disable_event(self, event: string): ()
	function is_event_enabled(self, event: string): boolean
	-- Gives how many subscribers were called.
	function call_event(self, event: string, ...: Value): number
	-- Reaches only the subscribed entities whose centres are in the area.
	function call_area_event(self, event: string, area: Area, ...: Value): number

	-- These are as an entity's, for the functions of the level logic.
	function call(self, name: string, ...: Value): ()
	function set_periodic(self, name: string, frequency: number, priority: number?, ...: Value): ()
	function remove_periodic(self, name: string): boolean
	function subscribe(self, event: string, name: string, ...: Value): ()
	function unsubscribe(self, event: string, name: string): boolean
	function add_button(self, label: string, name: string, ...: Value): number
	function remove_button(self, label: string): boolean
end

declare extern type Draw with
	-- From its top left corner.
	function rect(self, x: number, y: number, width: number, height: number, paint: Paint?, style: Style?): ()
	function circle(self, x: number, y: number, radius: number, paint: Paint?, style: Style?): ()
	function ellipse(self, x: number, y: number, radius_x: number, radius_y: number, paint: Paint?, style: Style?): ()
	function line(self, x1: number, y1: number, x2: number, y2: number, width: number, paint: Paint?): ()
	-- `points` is x, y, x, y and so on.
	function polygon(self, points: { number }, paint: Paint?, style: Style?): ()
	function text(self, text: string | number, x: number, y: number, size: number, paint: Paint?, style: Style?): ()
	-- A PNG or JPEG file, by its path. A width or height below zero mirrors it.
	function image(self, path: string, x: number, y: number, width: number, height: number, tint: Paint?, style: Style?): ()
	-- A .gltf or .glb file, by its path. A unit of it is `scale` cells.
	function model(self, path: string, x: number, y: number, scale: number?, tint: Paint?, style: Style?): ()
	-- What follows in this hook is on a layer of the floor, from -8 at the back to 8. It starts on 0.
	function layer(self, layer: number): ()
	-- What follows is in interface units from this point of the screen.
	function on_screen(self, anchor: Anchor?): ()
	-- What follows is in cells, as positions are. Level logic starts here.
	function on_floor(self): ()
	-- What follows is in cells from an entity's centre. An entity type starts on its own.
	function on_entity(self, entity: Entity?): ()
end

type Game = {
	get: (name: string) -> any,
	-- Nil removes it.
	set: (name: string, value: boolean | number | string | { [any]: any } | nil) -> (),
}

type Areas = {
	box: (x1: number, y1: number, x2: number, y2: number) -> Area,
	sphere: (x: number, y: number, radius: number) -> Area,
	-- What an eye sees from `near` to `far`. At a distance of 1 it sees `spread` to each side.
	frustum: (x: number, y: number, facing: Direction, near: number, far: number, spread: number) -> Area,
}

declare level: Level
declare game: Game
declare area: Areas

-- What the three sorts of script return. Any other function in the table can be a callback.

type LevelLogic = {
	on_init: ((level: Level) -> ())?,
	on_pre_update: ((level: Level) -> ())?,
	on_post_update: ((level: Level) -> ())?,
	on_flush: ((level: Level) -> ())?,
	on_render: ((level: Level, draw: Draw) -> ())?,
	on_shutdown: ((level: Level) -> ())?,
	[string]: any,
}

-- A number, or the name of a field whose `min` and `max` keep it in the same range.
type Amount = number | string

-- What a type says of itself. `when` and `unless` name a field that is true or false.
type Declaration = {
	-- Its cells, from its own to the east and south, each side from 1 to 16. They turn with it.
	footprint: { width: Amount, height: Amount }?,
	-- It covers its footprint, by default with stone.
	blocks: { colour: CellColour?, when: string?, unless: string? }?,
	-- The level sums the fish within `reach` of its middle into the integer field `counted`, and
	-- keeps the field `open` true while that equals `count`.
	counts: { reach: Amount, count: Amount, counted: string, open: string }?,
	-- What it adds to a count, from -9 to 9.
	counts_as: Amount?,
	powers: { channel: Amount, when: string?, unless: string? }?,
	-- The level's events, each with the name of the function that answers it.
	acts_on: { [string]: string }?,
	roles: { "loose" | "both_colours" | "heavy" }?,
}

type EntityType = {
	extends: string?,
	-- A .machine file, relative to this one. It gives the type the field `state`.
	machine: string?,
	-- Each is described in full, or by its default alone.
	fields: { [string]: Field | boolean | number | string }?,
	-- New defaults for the fields that it inherits.
	defaults: { [string]: Value }?,
	declares: Declaration?,
	on_init: ((self: Entity) -> ())?,
	on_update: ((self: Entity) -> ())?,
	on_flush: ((self: Entity) -> ())?,
	on_render: ((self: Entity, draw: Draw) -> ())?,
	on_shutdown: ((self: Entity) -> ())?,
	[string]: any,
}

type SystemScript = {
	on_init: (() -> ())?,
	on_update: ((seconds: number) -> ())?,
	on_render: ((draw: Draw) -> ())?,
	on_shutdown: (() -> ())?,
}
