--!strict
-- Roundup: lead exactly a gate's number into it, and that many points are yours. The gate then
-- wants another number. A shoal that rests belongs to whoever gets there first.
--
-- All state is in game parameters, which the screens also read. A name that ends in a player's
-- number is that player's own: game/docs/party.md lists them.

local SECOND = 60
local COUNTDOWN = 3 * SECOND
-- What each step of `length` adds.
local STINT = 20 * SECOND
-- One fish that has been led away or eaten comes back so often.
local RESTOCK = SECOND // 2
local FEWEST, MOST = 2, 5

local function points(player: number): number
	return game.get(`points_{player}`)
end

local function set_moving(diver: Entity, moving: boolean)
	diver:set("updateable", moving)
	diver:set("flushable", moving)
end

local function rank(players: number)
	for player = 0, players - 1 do
		local place = 1
		for other = 0, players - 1 do
			if points(other) > points(player) then
				place += 1
			end
		end
		game.set(`place_{player}`, place)
	end
end

-- Each fish is named for its home, by which it is known to be gone.
local function note_homes(level: Level)
	local fish = level:entities("base:fish")
	for number, each in fish do
		local home = `home_{number}`
		local x, y = each:cell()
		each.name = home
		game.set(home, `{each:type()} {x} {y} {each.counts_as}`)
	end
	game.set("homes", #fish)
end

local function restock(level: Level)
	local homes = game.get("homes")
	local first = math.random(homes)
	for step = 1, homes do
		local home = `home_{(first + step) % homes + 1}`
		if not level:entity(home) then
			local kind, x, y, worth = table.unpack(string.split(game.get(home), " "))
			level:create(kind, tonumber(x) :: number, tonumber(y) :: number, { name = home, counts_as = tonumber(worth) })
			return
		end
	end
end

local function deliver(level: Level, diver: Entity, gate: Entity)
	local shoal, sum = {}, 0
	for _, thing in level:entities_in_cell(diver:cell()) do
		if thing:is_a("base:fish") and thing.leader and thing.leader:index() == diver:index() then
			table.insert(shoal, thing)
			sum += thing.counts_as
		end
	end
	if sum ~= gate.count then
		return
	end
	for _, fish in shoal do
		fish:remove("pool")
	end
	game.set(`points_{diver.player}`, points(diver.player) + sum)
	rank(#level:divers())
	-- Any number but this one.
	local choices = MOST - FEWEST + 1
	gate.count = FEWEST + (sum - FEWEST + math.random(choices - 1)) % choices
	level:sound("base:lap", gate:position())
end

return {
	on_init = function(level: Level)
		local gates = level:entities("base:gate")
		assert(#gates > 0 and #level:entities("base:fish") > 0, "a roundup needs a base:gate and base:fish")
		game.set("mode", "roundup")
		game.set("start", COUNTDOWN)
		game.set("deadline", (game.get("length") or 3) * STINT)
		for _, gate in gates do
			-- Entering a gate would end the match.
			gate:unsubscribe("use", "use")
		end
		for number, diver in level:divers() do
			game.set(`points_{number - 1}`, 0)
			set_moving(diver, false)
		end
		rank(#level:divers())
		note_homes(level)
		level:subscribe("diver_dies", "respawn")
	end,

	on_post_update = function(level: Level)
		local clock = level:ticks() - COUNTDOWN
		for _, diver in level:divers() do
			if clock == 0 then
				set_moving(diver, true)
			end
			if diver.shoal > 0 then
				for _, thing in level:entities_in_cell(diver:cell()) do
					if thing:is_a("base:gate") then
						deliver(level, diver, thing)
					end
				end
			end
		end
		if clock % RESTOCK == 0 then
			restock(level)
		end
		if clock >= game.get("deadline") then
			level:win()
		end
	end,

	respawn = function(level: Level, diver: Entity)
		local starts = level:entities("base:start")
		level:move_diver(diver, starts[diver.player % #starts + 1]:cell())
	end,
}
