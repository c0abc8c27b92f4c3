--!strict
-- The cell under the pointer, and a preview of what a click there would do.

local Kinds = require("../defenders/kinds")
local Lane = require("../lane")
local Shop = require("./shop")
local Sprites = require("../sprites")

local Cursor = {}

function Cursor.cell(): (number?, number?)
	local x, y = level:pointer()
	if x and y and Lane.inside(math.round(x), math.round(y)) then
		return math.round(x), math.round(y)
	end
	return nil, nil
end

local function frame(draw: Draw, x: number, y: number, paint: Paint)
	draw:rect(x - 0.5, y - 0.5, 1, 1, paint, { outline = 0.05, radius = 0.18 })
end

function Cursor.mark(draw: Draw, defender: Entity)
	local kind, tier = Kinds.of(defender)
	local x, y = defender:cell()
	Kinds.draw_reach(draw, kind, tier.reach, x, y, defender.facing)
	frame(draw, x, y, "gold")
end

function Cursor.draw(draw: Draw)
	local x, y = Cursor.cell()
	if not (x and y) then
		return
	end
	local defender = Shop.defender_at(x, y)
	if defender then
		Cursor.mark(draw, defender)
	elseif Shop.is_plot(x, y) then
		local kind = Shop.chosen()
		local tier, facing = kind.tiers[1], Shop.aim(kind, x, y)
		local affordable = Shop.affords(tier)
		Kinds.draw_reach(draw, kind, tier.reach, x, y, facing)
		frame(draw, x, y, if affordable then "paper" else "coral")
		Sprites.draw(draw, kind.frame, x, y, 1.1, Kinds.ANGLES[facing], if affordable then "#ffffffc0" else "#80808080")
		draw:rect(x - 0.55, y + 0.55, 1.1, 0.42, "#171a23e0", { radius = 0.21 })
		Sprites.draw(draw, Sprites.SHELL, x - 0.27, y + 0.76, 0.32)
		draw:text(tier.cost, x + 0.17, y + 0.76, 0.3, if affordable then "paper" else "coral")
	end
end

return Cursor
