--!strict
-- The sea bed, painted over the whole floor. It stands at the mouth of the lane.

local Ground = require("./ground")
local Lane = require("../lane")
local Sprites = require("../sprites")

type Point = Ground.Point
type Growth = { x: number, y: number, frame: number, size: number }

-- Where the lane turns, and last the heart. These and all other points are from the mouth.
local function corners(mouth: Point): { Point }
	local found: { Point } = { { x = 0, y = 0 } }
	local x, y = mouth.x, mouth.y
	local heart_x, heart_y = assert(level:entity("heart"), "no thing is named heart"):cell()
	local dx, dy = Lane.onward(x, y, 1, 0)
	local columns, rows = level:size()
	for _ = 1, columns * rows do
		x, y = x + dx, y + dy
		local next_dx, next_dy = Lane.onward(x, y, dx, dy)
		local arrived = x == heart_x and y == heart_y
		if arrived or next_dx ~= dx or next_dy ~= dy then
			table.insert(found, { x = x - mouth.x, y = y - mouth.y })
		end
		if arrived then
			return found
		end
		dx, dy = next_dx, next_dy
	end
	error("the lane does not lead to the heart")
end

local function growths(mouth: Point): { Growth }
	local found: { Growth } = {}
	local columns, rows = level:size()
	for row = 0, rows - 1 do
		for column = 0, columns - 1 do
			local colour, x, y = level:colour(column, row), column - mouth.x, row - mouth.y
			if colour == "white" then
				table.insert(found, { x = x, y = y, frame = Sprites.CORALS + (x + 2 * y) % 4, size = 1.15 })
			elseif colour == "stone" and math.random() < 0.3 then
				x, y = x + math.random() / 2 - 0.25, y + math.random() / 2 - 0.25
				table.insert(found, { x = x, y = y, frame = Sprites.LITTER + math.random(0, 2), size = 0.4 })
			end
		end
	end
	return found
end

return {
	fields = {
		waters = { choices = { "shallow", "deep" }, doc = "Its colours." },
		corners = { type = "list", role = "bookkeeping" },
		growths = { type = "list", role = "bookkeeping" },
	},
	defaults = { update_order = 0 },

	on_init = function(self: Entity)
		self.facing = "north" -- or it would be upside down in a black cell
		local x, y = self:cell()
		self.corners, self.growths = corners({ x = x, y = y }), growths({ x = x, y = y })
	end,

	on_render = function(self: Entity, draw: Draw)
		local points: { Point } = self.corners
		-- The editor runs no on_init, and so shows the bare grid, which is what one edits.
		if #points > 0 then
			local palette = Ground.PALETTES[self.waters]
			local x, y = self:cell()
			Ground.water(draw, -x, -y, points[#points], palette)
			Ground.lane(draw, points, 1.08, palette.bank)
			Ground.lane(draw, points, 0.9, palette.sand)
			Ground.trail(draw, points, palette.trail)
			for _, growth: Growth in self.growths do
				local tint = if growth.frame >= Sprites.LITTER then palette.litter else nil
				Sprites.draw(draw, growth.frame, growth.x, growth.y, growth.size, 0, tint)
			end
		end
		Sprites.draw(draw, Sprites.CAVE, 0.1, 0, 1.7)
	end,
}
