--!strict
-- Tag: one diver is it until it touches another in the same colour. The least time as it wins.
--
-- All state is in game parameters, which the screens also read. A name that ends in a player's
-- number is that player's own: game/docs/party.md lists them.

local SECOND = 60
local COUNTDOWN = 3 * SECOND
-- What each step of `length` adds.
local STINT = 20 * SECOND
-- Whoever becomes it is held for this long, so that nobody is tagged straight back.
local DAZE = SECOND
-- In cells, from centre to centre.
local TOUCH = 0.85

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

local function make_it(diver: Entity, clock: number)
	game.set("it", diver:get("player"))
	game.set("wake", clock + DAZE)
	set_moving(diver, false)
end

local function rank(players: number)
	for player = 0, players - 1 do
		local place = 1
		for other = 0, players - 1 do
			if get("time", other) < get("time", player) then
				place += 1
			end
		end
		set("place", player, place)
	end
end

-- The nearest diver within touch. One who has shifted into the other colour is out of reach.
local function caught(it: Entity, divers: { Entity }): Entity?
	local x, y = it:position()
	local nearest: Entity?, least = nil, TOUCH * TOUCH
	for _, other in divers do
		local ox, oy = other:position()
		local apart = (x - ox) * (x - ox) + (y - oy) * (y - oy)
		if apart < least and other:index() ~= it:index() and other:get("open") == it:get("open") then
			nearest, least = other, apart
		end
	end
	return nearest
end

return {
	on_init = function(level: Level)
		local divers = level:divers()
		assert(#divers > 0, "tag needs a base:start")
		game.set("mode", "tag")
		game.set("start", COUNTDOWN)
		game.set("deadline", (game.get("length") or 3) * STINT)
		for number, diver in divers do
			set("time", number - 1, 0)
			set_moving(diver, false)
		end
		rank(#divers)
		make_it(divers[math.random(#divers)], 0)
		level:subscribe("diver_dies", "respawn")
	end,

	on_post_update = function(level: Level)
		local clock, divers, player = level:ticks() - COUNTDOWN, level:divers(), game.get("it")
		local it, wake = divers[player + 1], game.get("wake")
		if clock == 0 then
			for number, diver in divers do
				set_moving(diver, number - 1 ~= player)
			end
		elseif clock == wake then
			set_moving(it, true)
		elseif clock > wake then
			-- The time for which it is held does not count against it.
			set("time", player, get("time", player) + 1)
			local victim = caught(it, divers)
			if victim then
				make_it(victim, clock)
				level:sound("base:tag", victim:position())
			end
		end
		local is_over = clock >= game.get("deadline")
		if is_over or clock % 6 == 0 then
			rank(#divers)
		end
		if is_over then
			level:win()
		end
	end,

	-- Back to its start, and as it: spikes are no way to escape.
	respawn = function(level: Level, diver: Entity)
		local starts = level:entities("base:start")
		level:move_diver(diver, starts[diver:get("player") % #starts + 1]:cell())
		set_moving(level:diver(game.get("it")) :: Entity, true)
		make_it(diver, level:ticks() - COUNTDOWN)
	end,
}
