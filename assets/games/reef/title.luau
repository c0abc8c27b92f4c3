--!strict
-- The title: a menu over a battle that fights itself.

local Maps = require("./maps")

local PARADE = { "reef:crab", "reef:eel", "reef:crab", "reef:eel", "reef:horseshoe" }
local HELP = "Raiders follow the sand to the heart. Plant defenders beside it with {click}, and use {click} on one "
	.. "to upgrade or sell it. {cycle} picks another kind, {hurry} calls a wave early, and {rewind} takes back a mistake."

return {
	on_init = function(level: Level)
		level:music("sounds/theme.ogg")
		-- Beaten raiders call this, though nobody here keeps the score.
		level:create_event("earned")
		level:set_periodic("parade", 1)
		level:call("offer")
	end,

	parade = function(level: Level)
		local x, y = level:entities("reef:bed")[1]:position()
		level:create(PARADE[math.random(#PARADE)], x, y, { vigour = 2 })
	end,

	offer = function(level: Level)
		local items: { any } = {}
		local open = true
		for _, map in Maps.list do
			local best = Maps.best(map)
			local note = if best then `best: {best} of {Maps.LIVES} lives` elseif open then `{#map.waves} waves` else "locked"
			table.insert(items, { label = map.name, note = note, enabled = open })
			open = best ~= nil
		end
		table.insert(items, "How to play")
		table.insert(items, "Leave")
		level:show_menu({ items = items, pause = false }, "chosen")
	end,

	chosen = function(level: Level, item: number)
		if item <= #Maps.list then
			level:give_up(Maps.list[item].floor)
		elseif item == #Maps.list + 1 then
			level:show_menu({ text = HELP, items = { "Back" }, cancel = true, pause = false }, "offer")
		else
			level:give_up()
		end
	end,

	on_render = function(level: Level, draw: Draw)
		draw:image("art/logo.png", 2.5, -0.05 + 0.06 * math.sin(level:ticks() / 40), 13, 2.22, "#ffffff")
	end,
}
