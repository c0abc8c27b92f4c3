--!strict
-- What each defender costs and does, and how it and its reach are drawn.

local Sprites = require("../sprites")

-- `rate` is attacks a second. `power` is damage, or for a clam the share of speed that it takes.
export type Tier = { cost: number, reach: number, rate: number, power: number }
export type Kind = {
	type: string,
	name: string,
	action: string,
	about: string,
	frame: number,
	-- If it works in a cone, how far that opens to each side for each cell ahead.
	spread: number?,
	tiers: { Tier },
}

local Kinds = {}

Kinds.ANGLES = { north = 0, east = 90, south = 180, west = 270 } :: { [string]: number }

Kinds.list = {
	{
		type = "reef:anemone",
		name = "Anemone",
		action = "anemone",
		about = "Throws darts at the leading raider, from far away.",
		frame = Sprites.ANEMONE,
		tiers = {
			{ cost = 40, reach = 2.4, rate = 2, power = 4 },
			{ cost = 50, reach = 2.7, rate = 3, power = 6 },
			{ cost = 90, reach = 3.1, rate = 4, power = 9 },
		},
	},
	{
		type = "reef:puffer",
		name = "Puffer",
		action = "puffer",
		about = "Hits every raider close by. Best inside a bend.",
		frame = Sprites.PUFFER,
		tiers = {
			{ cost = 60, reach = 1.5, rate = 1, power = 8 },
			{ cost = 70, reach = 1.7, rate = 1, power = 14 },
			{ cost = 120, reach = 1.9, rate = 1, power = 24 },
		},
	},
	{
		type = "reef:clam",
		name = "Clam",
		action = "clam",
		about = "Blows bubbles that slow raiders and loosen their armour.",
		frame = Sprites.CLAM,
		spread = 0.6,
		tiers = {
			{ cost = 50, reach = 3.3, rate = 4, power = 0.35 },
			{ cost = 40, reach = 3.8, rate = 4, power = 0.45 },
			{ cost = 70, reach = 4.3, rate = 4, power = 0.55 },
		},
	},
} :: { Kind }

local BY_TYPE: { [string]: Kind } = {}
for _, kind in Kinds.list do
	BY_TYPE[kind.type] = kind
end

-- A defender's kind, and the tier that it has reached.
function Kinds.of(defender: Entity): (Kind, Tier)
	local kind = BY_TYPE[defender:type()] or Kinds.list[1]
	return kind, kind.tiers[defender.tier]
end

function Kinds.describe(kind: Kind, tier: Tier): string
	return if kind.spread then `slows by {math.round(tier.power * 100)}%` else `{tier.power * tier.rate} damage a second`
end

-- The unit step toward a direction.
function Kinds.ahead(facing: Direction): (number, number)
	local angle = math.rad(Kinds.ANGLES[facing])
	return math.round(math.sin(angle)), -math.round(math.cos(angle))
end

function Kinds.draw_reach(draw: Draw, kind: Kind, reach: number, x: number, y: number, facing: Direction)
	local fill, edge, outline = "#ffffff28", "#ffffffc0", { outline = 0.04 }
	if kind.spread then
		local dx, dy = Kinds.ahead(facing)
		local far_x, far_y, side = x + dx * reach, y + dy * reach, kind.spread * reach
		local cone = { x, y, far_x + dy * side, far_y - dx * side, far_x - dy * side, far_y + dx * side }
		draw:polygon(cone, fill)
		draw:polygon(cone, edge, outline)
	else
		draw:circle(x, y, reach, fill)
		draw:circle(x, y, reach, edge, outline)
	end
end

return Kinds
