local RADIUS = 0.25

-- Tells the bricks in a cell that they are hit, and says whether the ball bounces off it.
local function strikes(x: number, y: number): boolean
	return level:is_solid(x, y) or level:call_area_event("hit", area.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)) > 0
end

return {
	fields = {
		speed = { default = 0.13, min = 0.05, max = 0.3, doc = "In cells a tick." },
		dx = { default = 0, role = "rule" },
		dy = { default = 0, role = "rule" },
	},

	on_init = function(self: Entity)
		self:add_button("Call the ball back", "rest")
	end,

	rest = function(self: Entity)
		self.dx, self.dy = 0, 0
	end,

	on_flush = function(self: Entity)
		local paddle = assert(level:entity("paddle"), "no thing is named paddle")
		local px, py = paddle:position()
		local x, y = self:position()
		if self.dy == 0 then
			x, y = px, py - 0.2 - RADIUS
			if level:pressed("jump") then
				self.dx, self.dy = (math.random() - 0.5) * self.speed, -self.speed
			end
		elseif y > py + 1 then
			level:call_event("missed")
			self:call("rest")
		elseif self.dy > 0 and math.abs(y - py) < 0.2 + RADIUS and math.abs(x - px) < paddle.width / 2 + RADIUS then
			-- The further from its middle, the wider the paddle sends the ball.
			self.dx, self.dy = 2 * self.speed * (x - px) / paddle.width, -self.speed
			level:sound("base:jump", x, y)
		elseif strikes(x, y + self.dy + math.sign(self.dy) * RADIUS) then
			self.dy = -self.dy
		elseif strikes(x + self.dx + math.sign(self.dx) * RADIUS, y) then
			self.dx = -self.dx
		end
		self:set_position(x + self.dx, y + self.dy)
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:circle(0, 0, RADIUS, "ink")
	end,
}
