--!strict
-- The bar above the floor: lives, shells and wave, the tray of defenders, and the next wave.

local Kinds = require("../defenders/kinds")
local Maps = require("../maps")
local Shop = require("./shop")
local Sprites = require("../sprites")

local TOP, HEIGHT = -40, 40
local MIDDLE = TOP + HEIGHT / 2
local TIP = 92 -- clear of the level's messages
local CARD, GAP, CALL = 150, 6, 250
local PANEL, DIM = "#171a23f0", "#8d96ad"
local ROUND: Style, LEFT: Style, RIGHT: Style = { radius = 10 }, { align = "left" }, { align = "right" }
local CONTROLS = "{click} plant or upgrade     {cycle} next kind     {rewind} rewind     {menu} pause"

local Hud = {}

local function card_left(index: number): number
	return (index - 1 - #Kinds.list / 2) * (CARD + GAP) + GAP / 2
end

local function is_over(anchor: Anchor, left: number, width: number): boolean
	local x, y = level:pointer_on_screen(anchor)
	return x ~= nil and y ~= nil and x >= left and x < left + width and y >= TOP and y < TOP + HEIGHT
end

-- The place in the tray of the card under the pointer.
function Hud.card(): number?
	for index in Kinds.list do
		if is_over("top", card_left(index), CARD) then
			return index
		end
	end
	return nil
end

function Hud.is_over_call(): boolean
	return is_over("top_right", -CALL, CALL)
end

local function draw_status(draw: Draw, lives: number, wave: number, waves: number)
	draw:on_screen("top_left")
	draw:rect(0, TOP, 300, HEIGHT, PANEL, ROUND)
	Sprites.draw(draw, Sprites.HEART, 22, MIDDLE, 28)
	draw:text(lives, 40, MIDDLE, 20, if lives <= 5 then "coral" else "paper", LEFT)
	Sprites.draw(draw, Sprites.SHELL, 96, MIDDLE, 28)
	draw:text(game.get("shells"), 114, MIDDLE, 20, "gold", LEFT)
	draw:text(`Wave {math.max(wave, 1)}/{waves}`, 288, MIDDLE, 16, "paper", RIGHT)
end

local function draw_tray(draw: Draw)
	draw:on_screen("top")
	local hovered = Hud.card()
	for index, kind in Kinds.list do
		local left, tier = card_left(index), kind.tiers[1]
		local chosen, affordable = kind == Shop.chosen(), Shop.affords(tier)
		draw:rect(left, TOP, CARD, HEIGHT, if chosen then "#14505cf8" else PANEL, ROUND)
		if chosen or index == hovered then
			draw:rect(left, TOP, CARD, HEIGHT, if chosen then "gold" else DIM, { radius = 10, outline = 2 })
		end
		Sprites.draw(draw, kind.frame + 1, left + 26, MIDDLE, 38, 0, if affordable then nil else "#909090")
		draw:text(kind.name, left + 52, MIDDLE - 8, 14, if affordable then "paper" else DIM, LEFT)
		Sprites.draw(draw, Sprites.SHELL, left + 59, MIDDLE + 9, 15)
		draw:text(tier.cost, left + 70, MIDDLE + 9, 13, if affordable then "gold" else "coral", LEFT)
		if index == hovered then
			draw:rect(left - 50, TIP - 28, CARD + 100, 56, PANEL, ROUND)
			draw:text(kind.about, left + CARD / 2, TIP, 14, "paper", { width = CARD + 80 })
		end
	end
end

local FRAMES: { [string]: number } = {
	["reef:crab"] = Sprites.CRAB,
	["reef:eel"] = Sprites.EEL,
	["reef:horseshoe"] = Sprites.HORSESHOE,
	["reef:crown"] = Sprites.CROWN,
}

local function draw_call(draw: Draw, coming: Maps.Wave?, countdown: number)
	draw:on_screen("top_right")
	if not coming or countdown == 0 then
		draw:rect(-CALL, TOP, CALL, HEIGHT, PANEL, ROUND)
		draw:text(if coming then "Here they come" else "The last wave", -CALL / 2, MIDDLE, 15, DIM)
		return
	end
	draw:rect(-CALL, TOP, CALL, HEIGHT, if Hud.is_over_call() then "#ffd45e" else "gold", ROUND)
	draw:text(`Next wave in {countdown}`, 12 - CALL, MIDDLE - 8, 15, "ink", LEFT)
	draw:text(`\{hurry} now: +{countdown} shells`, 12 - CALL, MIDDLE + 10, 12, "ink", LEFT)
	for index, group in coming.groups do
		Sprites.draw(draw, FRAMES[group.type], -22 - 32 * (#coming.groups - index), MIDDLE, 34)
	end
end

local function draw_footer(draw: Draw, name: string)
	draw:on_screen("bottom")
	draw:rect(-400, 22, 800, 36, PANEL, ROUND)
	draw:text(name, -384, 40, 16, "teal", LEFT)
	draw:text(CONTROLS, 384, 40, 13, "paper", RIGHT)
end

function Hud.draw(draw: Draw, heart: Entity, tide: Entity)
	local map = Maps.find(tide.map)
	draw_footer(draw, map.name)
	draw_status(draw, heart.lives, tide.wave, #map.waves)
	draw_call(draw, map.waves[tide.wave + 1], tide.countdown)
	draw_tray(draw)
end

-- The result, above the menu that ends a won map.
function Hud.draw_stars(draw: Draw, earned: number)
	draw:on_screen("centre")
	for star = 1, 3 do
		local side = star - 2
		local tint = if star <= earned then nil else "#171a23c0"
		Sprites.draw(draw, Sprites.STAR, 100 * side, -190 + 16 * math.abs(side), 96, 14 * side, tint)
	end
end

return Hud
