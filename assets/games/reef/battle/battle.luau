--!strict
-- The level logic of a map: the player's input, the lessons, and how it begins and ends.

local Cursor = require("./cursor")
local Hud = require("./hud")
local Kinds = require("../defenders/kinds")
local Maps = require("../maps")
local Shop = require("./shop")

local TITLE = "title.floor"

-- Looked up each time, since a Lua variable would not be rewound.
local function heart(): Entity
	return assert(level:entity("heart"), "no thing is named heart")
end

local function tide(): Entity
	return assert(level:entity("tide"), "no thing is named tide")
end

local function choose(index: number)
	game.set("chosen", index)
	level:sound("base:menu_move")
end

local function click()
	local card = Hud.card()
	local x, y = Cursor.cell()
	if card then
		choose(card)
	elseif Hud.is_over_call() then
		tide():call("hurry")
	elseif x and y then
		local defender = Shop.defender_at(x, y)
		if defender then
			game.set("selected", { x = x, y = y })
			Shop.offer(defender)
		else
			Shop.plant(x, y)
		end
	end
end

return {
	on_init = function(level: Level)
		local map = Maps.find(tide().map)
		-- Parameters are carried from floor to floor, so those of one battle begin afresh here.
		game.set("shells", map.shells)
		game.set("chosen", 1)
		game.set("selected", nil)
		game.set("outcome", nil)
		level:create_event("planted")
		level:subscribe("earned", "earn")
		level:subscribe("ebbed", "finish", "won")
		level:subscribe("heartbroken", "finish", "lost")
		level:music("../sounds/theme.ogg")
		if map == Maps.list[1] then
			level:message("Guard the heart! {click} beside the sand to plant an anemone.", 30)
			level:subscribe("planted", "teach")
		end
	end,

	teach = function(level: Level)
		if #level:entities("reef:defender") == 1 then
			level:message("Plant another. Then {hurry} calls the wave early, for extra shells.", 10)
		else
			level:unsubscribe("planted", "teach")
			level:message("{cycle} picks another kind. {click} on a defender to upgrade it.", 10)
		end
	end,

	earn = function(level: Level, shells: number)
		Shop.earn(shells)
	end,

	on_pre_update = function(level: Level)
		if game.get("outcome") then
			return
		end
		for index, kind in Kinds.list do
			if level:pressed(kind.action) then
				choose(index)
			end
		end
		if level:pressed("cycle") or level:pressed("right_click") then
			choose(game.get("chosen") % #Kinds.list + 1)
		end
		if level:pressed("hurry") then
			tide():call("hurry")
		end
		if level:pressed("click") then
			click()
		end
	end,

	ordered = function(level: Level, item: number?, defender: Entity)
		game.set("selected", nil)
		Shop.order(item, defender)
	end,

	finish = function(level: Level, outcome: string)
		if game.get("outcome") then
			return
		end
		game.set("outcome", outcome)
		local x, y = heart():position()
		level:set_camera(x, y, 1.8)
		level:message("")
		level:music("")
		level:sound(if outcome == "won" then "base:win" else "base:death")
		level:after(2, level, "conclude")
	end,

	conclude = function(level: Level)
		local map, following = Maps.find(tide().map)
		local lives = heart().lives
		level:set_camera()
		if lives == 0 then
			local text = `You held out to wave {tide().wave} of {#map.waves}.`
			level:show_menu({ title = "The heart is lost", text = text, items = { "Try again", "Back to the title" } }, "retreat")
			return
		end
		Maps.record(map, lives)
		local text = `You kept {lives} of {Maps.LIVES} lives. Your best is {Maps.best(map)}.`
		local items = { if following then `On to {following.name}` else "Play it again", "Back to the title" }
		level:show_menu({ title = "The reef is safe!", text = text, items = items, pause = false }, "advance")
	end,

	retreat = function(level: Level, item: number)
		level:give_up(if item == 1 then Maps.find(tide().map).floor else TITLE)
	end,

	advance = function(level: Level, item: number)
		local map, following = Maps.find(tide().map)
		level:load(if item == 1 then (following or map).floor else TITLE)
	end,

	on_render = function(level: Level, draw: Draw)
		local selected, outcome = game.get("selected"), game.get("outcome")
		local defender = selected and Shop.defender_at(selected.x, selected.y)
		draw:layer(2)
		if defender then
			Cursor.mark(draw, defender)
		elseif not outcome then
			Cursor.draw(draw)
		end
		Hud.draw(draw, heart(), tide())
		if outcome == "won" and level:has_menu() then
			Hud.draw_stars(draw, Maps.stars(heart().lives))
		end
	end,
}
