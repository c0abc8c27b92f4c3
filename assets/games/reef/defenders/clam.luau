--!strict
-- Blows a cone of bubbles the way that it faces.

local Kinds = require("./kinds")

return {
	extends = "reef:defender",

	on_init = function(self: Entity)
		-- It may attack before any raider has subscribed.
		level:create_event("bubbles")
	end,

	attack = function(self: Entity)
		local kind, tier = Kinds.of(self)
		local x, y = self:position()
		local spread = kind.spread :: number
		if level:call_area_event("bubbles", area.frustum(x, y, self.facing, 0, tier.reach, spread), 1 - tier.power) == 0 then
			return
		end
		local dx, dy = Kinds.ahead(self.facing)
		for _ = 1, 3 do
			local far = tier.reach * (0.5 + math.random() / 2)
			local side = far * spread * (2 * math.random() - 1)
			local drift = { shape = "bubble", dx = dx * far - dy * side, dy = dy * far + dx * side }
			level:create("reef:spark", x, y, drift)
		end
		self:call("strain", 0.35)
	end,
}
