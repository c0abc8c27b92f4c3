--!strict
-- Puffs up, and hits all around it.

local Kinds = require("./kinds")

return {
	extends = "reef:defender",

	on_init = function(self: Entity)
		-- It may attack before any raider has subscribed.
		level:create_event("burst")
	end,

	attack = function(self: Entity)
		local _, tier = Kinds.of(self)
		local x, y = self:position()
		-- Only raiders subscribe, so the count also says whether there was anything to hit.
		if level:call_area_event("burst", area.sphere(x, y, tier.reach), tier.power) > 0 then
			level:create("reef:ripple", x, y, { reach = tier.reach })
			level:sound("../sounds/burst.wav", x, y)
			self:call("strain", 0.5)
		end
	end,
}
