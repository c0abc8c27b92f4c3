--!strict
-- Throws a dart at the raider in reach that is nearest to the heart.

local Kinds = require("./kinds")

local function leader(within: Area): Entity?
	local found: Entity?, furthest = nil, -1
	for _, entity in level:entities_in(within) do
		if entity:is_a("reef:raider") and entity.travelled > furthest then
			found, furthest = entity, entity.travelled
		end
	end
	return found
end

return {
	extends = "reef:defender",

	attack = function(self: Entity)
		local _, tier = Kinds.of(self)
		local x, y = self:position()
		local target = leader(area.sphere(x, y, tier.reach))
		if target then
			level:create("reef:dart", x, y - 0.3, { target = target, damage = tier.power })
			level:sound("../sounds/dart.wav", x, y)
			self:call("strain", 0.2)
		end
	end,
}
