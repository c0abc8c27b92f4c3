--!strict
-- The maps, their waves, and the player's best result on each.

-- So many of one type, `gap` seconds apart, from `delay` seconds into the wave.
export type Group = { type: string, count: number, gap: number, delay: number }
-- `vigour` multiplies the health of all in it.
export type Wave = { vigour: number, groups: { Group }, warning: string? }
export type Map = { id: string, name: string, floor: string, shells: number, waves: { Wave } }

local function group(type: string): (count: number, gap: number, delay: number?) -> Group
	return function(count: number, gap: number, delay: number?): Group
		return { type = type, count = count, gap = gap, delay = delay or 0 }
	end
end

local crabs, eels = group("reef:crab"), group("reef:eel")
local horseshoes, crowns = group("reef:horseshoe"), group("reef:crown")

local EELS = "Eels are quick, and come in swarms. A pufferfish hits them all."
local HORSESHOES = "Darts glance off horseshoe crabs, unless a clam's bubbles loosen their armour."
local CROWN = "The Crown of Thorns! It takes ten lives, and breaks into pieces."

local garden: { Wave } = {
	{ vigour = 1, groups = { crabs(6, 1.8) } },
	{ vigour = 1.1, groups = { crabs(10, 1.3) } },
	{ vigour = 1.1, groups = { eels(7, 0.5), eels(7, 0.5, 8) }, warning = EELS },
	{ vigour = 1.6, groups = { crabs(12, 1.1), eels(8, 0.5, 10) } },
	{ vigour = 1.5, groups = { horseshoes(5, 2.5), crabs(6, 1, 10) }, warning = HORSESHOES },
	{ vigour = 1.8, groups = { eels(12, 0.4), crabs(10, 0.8, 6), eels(8, 0.4, 15) } },
	{ vigour = 2.3, groups = { horseshoes(7, 2), crabs(12, 1.2, 3) } },
	{ vigour = 2.8, groups = { crabs(18, 0.7), eels(16, 0.35, 12) } },
	{ vigour = 3.3, groups = { horseshoes(9, 1.6), eels(18, 0.6, 8) } },
	{ vigour = 3.8, groups = { crowns(1, 0), crabs(16, 0.9, 5), eels(14, 0.4, 20) }, warning = CROWN },
}

local trench: { Wave } = {
	{ vigour = 1.3, groups = { crabs(9, 1.3) } },
	{ vigour = 1.4, groups = { eels(8, 0.45), crabs(6, 1.2, 5) } },
	{ vigour = 1.4, groups = { horseshoes(4, 2.5), crabs(6, 1.2, 6) } },
	{ vigour = 1.6, groups = { eels(12, 0.35), eels(12, 0.35, 9) } },
	{ vigour = 2.3, groups = { crabs(14, 0.8), horseshoes(4, 2, 8) } },
	{ vigour = 1.5, groups = { crowns(1, 0), crabs(14, 0.9, 5) }, warning = CROWN },
	{ vigour = 3.4, groups = { horseshoes(8, 1.5), eels(14, 0.4, 12) } },
	{ vigour = 4.4, groups = { crabs(22, 0.55), eels(12, 0.35, 12) } },
	{ vigour = 6.2, groups = { eels(16, 0.3), horseshoes(6, 1.5, 4), eels(16, 0.3, 13) } },
	{ vigour = 7, groups = { horseshoes(12, 1.2), crabs(14, 0.8, 6) } },
	{ vigour = 9.5, groups = { crabs(20, 0.6), eels(22, 0.3, 11) } },
	{ vigour = 5.8, groups = { crowns(2, 14), horseshoes(8, 1.8, 3), eels(18, 0.35, 22) }, warning = "Two Crowns. Hold on!" },
}

local Maps = {
	LIVES = 20,
	list = {
		{ id = "garden", name = "Coral Garden", floor = "garden.floor", shells = 120, waves = garden },
		{ id = "trench", name = "Midnight Trench", floor = "trench.floor", shells = 160, waves = trench },
	} :: { Map },
}

-- The map with this id, and the one after it.
function Maps.find(id: string): (Map, Map?)
	for index, map in Maps.list do
		if map.id == id then
			return map, Maps.list[index + 1]
		end
	end
	error(`there is no map called {id}`)
end

-- The most lives that it has been won with, or nil.
function Maps.best(map: Map): number?
	return (game.get("best") or {})[map.id]
end

function Maps.record(map: Map, lives: number)
	local best: { [string]: number } = game.get("best") or {}
	best[map.id] = math.max(best[map.id] or 0, lives)
	game.set("best", best)
end

function Maps.stars(lives: number): number
	return if lives == Maps.LIVES then 3 elseif lives >= Maps.LIVES / 2 then 2 else 1
end

return Maps
