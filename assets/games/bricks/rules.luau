local PAINTS = { "teal", "coral", "gold" }

return {
	on_init = function(level: Level)
		level:create_event("hit")
		-- Every black cell becomes a brick.
		local columns, rows = level:size()
		for y = 0, rows - 1 do
			for x = 0, columns - 1 do
				if level:colour(x, y) == "black" then
					level:set_colour(x, y, "white")
					level:create("bricks:brick", x, y, { paint = PAINTS[y % 3 + 1] })
				end
			end
		end
		level:subscribe("crumbled", "earn")
		level:subscribe("missed", "earn", -25)
		level:set_periodic("look_for_bricks", 2)
		level:message("{left} {right} move, {jump} serves")
	end,

	earn = function(level: Level, points: number)
		game.set("score", math.max(0, game.get("score") + points))
		game.set("best", math.max(game.get("best"), game.get("score")))
	end,

	look_for_bricks = function(level: Level)
		if #level:entities("bricks:brick") == 0 then
			level:win()
		end
	end,

	on_render = function(level: Level, draw: Draw)
		draw:on_screen("top")
		draw:text(game.get("score"), 0, -48, 30, "gold")
		draw:text(`best {game.get("best")}`, 0, -20, 14)
	end,
}
