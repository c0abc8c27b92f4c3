--!strict
-- Planting, upgrading and selling. The purse is the game parameter `shells`.

local Kinds = require("../defenders/kinds")
local Lane = require("../lane")

local REFUND = 0.7
local UPGRADE, SELL, TURN = 1, 3, 4 -- places in a defender's menu
local DIRECTIONS: { Direction } = { "north", "east", "south", "west" }

local Shop = {}

function Shop.earn(shells: number)
	game.set("shells", game.get("shells") + shells)
end

function Shop.affords(tier: Kinds.Tier): boolean
	return game.get("shells") >= tier.cost
end

function Shop.chosen(): Kinds.Kind
	return Kinds.list[game.get("chosen")]
end

function Shop.defender_at(x: number, y: number): Entity?
	for _, entity in level:entities_in_cell(x, y) do
		if entity:is_a("reef:defender") then
			return entity
		end
	end
	return nil
end

-- Whether a defender could stand here, were the cell empty. The heart's beach is kept clear.
function Shop.is_plot(x: number, y: number): boolean
	local heart_x, heart_y = assert(level:entity("heart")):cell()
	local clear = math.abs(x - heart_x) > 1 or math.abs(y - heart_y) > 1
	return clear and Lane.inside(x, y) and level:colour(x, y) == "stone"
end

-- The way in which a cone would cover most of the lane. Other kinds stand upright.
function Shop.aim(kind: Kinds.Kind, x: number, y: number): Direction
	local best: Direction, most = "north", 0
	if not kind.spread then
		return best
	end
	for _, facing in DIRECTIONS do
		local dx, dy = Kinds.ahead(facing)
		local covered = 0
		for far = 1, kind.tiers[1].reach do
			local half = math.floor(far * kind.spread)
			for side = -half, half do
				covered += if Lane.holds(x + dx * far - dy * side, y + dy * far + dx * side) then 1 else 0
			end
		end
		if covered > most then
			best, most = facing, covered
		end
	end
	return best
end

local function pay(tier: Kinds.Tier, x: number, y: number)
	Shop.earn(-tier.cost)
	level:create("reef:ripple", x, y, { paint = "#f3eee3" })
	level:sound("../sounds/build.wav", x, y)
end

function Shop.plant(x: number, y: number)
	local kind = Shop.chosen()
	if Shop.is_plot(x, y) and Shop.affords(kind.tiers[1]) then
		pay(kind.tiers[1], x, y)
		level:create(kind.type, x, y, { facing = Shop.aim(kind, x, y) })
		level:call_event("planted")
	else
		level:sound("base:menu_refuse")
	end
end

local function refund(defender: Entity): number
	local kind, spent = Kinds.of(defender), 0
	for tier = 1, defender.tier do
		spent += kind.tiers[tier].cost
	end
	return math.round(spent * REFUND)
end

-- Opens a defender's menu. The level logic's `ordered` passes the answer to `Shop.order`.
function Shop.offer(defender: Entity)
	local kind, tier = Kinds.of(defender)
	local better: Kinds.Tier? = kind.tiers[defender.tier + 1]
	local text = `Now: {Kinds.describe(kind, tier)}.`
	local items: { any } = {
		{ label = "Fully grown", enabled = false },
		-- The menu opens on the first item that can be chosen, and that must not be the sale.
		"Keep as it is",
		{ label = "Sell", note = `+{refund(defender)} shells` },
	}
	if better then
		text ..= `\nNext: {Kinds.describe(kind, better)}.`
		items[UPGRADE] = { label = "Upgrade", note = `{better.cost} shells`, enabled = Shop.affords(better) }
	end
	if kind.spread then
		table.insert(items, "Turn")
	end
	local x, y = defender:cell()
	local title = `{kind.name}, tier {defender.tier}`
	level:show_menu({ title = title, text = text, items = items, x = x, y = y, cancel = true }, "ordered", defender)
end

function Shop.order(item: number?, defender: Entity)
	local x, y = defender:cell()
	if item == UPGRADE then
		defender:call("upgrade")
		local _, tier = Kinds.of(defender)
		pay(tier, x, y)
	elseif item == SELL then
		Shop.earn(refund(defender))
		defender:remove()
		level:create("reef:spark", x, y, { shape = "shell" })
		level:sound("../sounds/shells.wav", x, y)
	elseif item == TURN then
		defender.facing = DIRECTIONS[assert(table.find(DIRECTIONS, defender.facing)) % 4 + 1]
	end
end

return Shop
