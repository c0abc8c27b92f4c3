--!strict
-- Race: pass the checkpoints in the order of their numbers, for `length` laps.
--
-- All state is in game parameters, which the screens also read. A name that ends in a player's
-- number is that player's own: game/docs/party.md lists them.

local SECOND = 60
local COUNTDOWN = 3 * SECOND
-- How long the others have to finish once the first is home.
local GRACE = 15 * SECOND
-- A diver that reaches no checkpoint for this long may be trapped, and respawns.
local LOST = 20 * SECOND
-- How long a diver waits after it respawns.
local DAZE = SECOND // 2
local OPPOSITE: { [string]: string } = { north = "south", east = "west", south = "north", west = "east" }

local function get(name: string, player: number): any
	return game.get(`{name}_{player}`)
end

local function set(name: string, player: number, value: any)
	game.set(`{name}_{player}`, value)
end

local function set_moving(diver: Entity, moving: boolean)
	diver:set("updateable", moving)
	diver:set("flushable", moving)
end

-- The finishing line first.
local function course(level: Level): { Entity }
	local checkpoints = level:entities("base:checkpoint")
	table.sort(checkpoints, function(a: Entity, b: Entity): boolean
		return a:get("number") < b:get("number")
	end)
	return checkpoints
end

local function aim(level: Level, player: number)
	local checkpoints, passed = course(level), get("passed", player)
	local goal = checkpoints[(passed + 1) % #checkpoints + 1]
	set("next", player, goal:get("number"))
	set("goal", player, goal:index())
	set("lap", player, passed // #checkpoints + 1)
end

-- Ahead is whoever has passed more checkpoints, or as many but sooner.
local function rank(level: Level)
	local last = #level:divers() - 1
	for player = 0, last do
		local place = 1
		for other = 0, last do
			local lead = get("passed", other) - get("passed", player)
			if lead > 0 or (lead == 0 and get("when", other) < get("when", player)) then
				place += 1
			end
		end
		set("place", player, place)
	end
end

local function pass(level: Level, diver: Entity, player: number, clock: number)
	local passed, lap = get("passed", player) + 1, #course(level)
	set("passed", player, passed)
	set("when", player, clock)
	rank(level)
	if passed < lap * game.get("laps") then
		aim(level, player)
		level:sound(if passed % lap == 0 then "base:lap" else "base:checkpoint", diver:position())
		return
	end
	set("time", player, clock)
	set("next", player, nil)
	set("goal", player, nil)
	game.set("racing", game.get("racing") - 1)
	game.set("deadline", game.get("deadline") or clock + GRACE)
	level:sound("base:gate_open", diver:position())
end

local function has_reached(diver: Entity, checkpoint: Entity): boolean
	local x, y = diver:position()
	local cx, cy = checkpoint:position()
	local reach = checkpoint:get("reach")
	return (x - cx) * (x - cx) + (y - cy) * (y - cy) <= reach * reach
end

-- Back to the last checkpoint passed, standing as that stands.
local function respawn(level: Level, diver: Entity)
	local player, checkpoints, clock = diver:get("player"), course(level), level:ticks() - COUNTDOWN
	local last = checkpoints[get("passed", player) % #checkpoints + 1]
	local x, y = last:cell()
	level:move_diver(diver, x, y, OPPOSITE[last:get("facing")])
	set_moving(diver, false)
	set("wake", player, clock + DAZE)
end

return {
	on_init = function(level: Level)
		assert(#course(level) >= 2, "a race needs at least two of base:checkpoint")
		game.set("mode", "race")
		game.set("start", COUNTDOWN)
		game.set("laps", game.get("length") or 3)
		game.set("racing", #level:divers())
		for number, diver in level:divers() do
			local player = number - 1
			set("passed", player, 0)
			set("when", player, 0)
			set("wake", player, 0)
			set_moving(diver, false)
			aim(level, player)
		end
		rank(level)
		level:subscribe("diver_dies", "respawn")
	end,

	on_post_update = function(level: Level)
		local clock = level:ticks() - COUNTDOWN
		for number, diver in level:divers() do
			local player = number - 1
			local wake = get("wake", player)
			if clock == wake then
				set_moving(diver, true)
			end
			local goal = get("goal", player)
			if goal and has_reached(diver, level:entity_at_index(goal) :: Entity) then
				pass(level, diver, player, clock)
			elseif goal and clock > wake + LOST and clock > get("when", player) + LOST then
				respawn(level, diver)
			end
		end
		if game.get("racing") == 0 or clock == game.get("deadline") then
			level:win()
		end
	end,

	respawn = respawn,
}
