--!strict
-- Runs once in each new virtual machine, before its globals are frozen.
-- It closes the ways around the budget, and gives entities their methods and fields.

local charge: (steps: number) -> (), caught: (error: any) -> any, methods: { [string]: any } = ...

for _, name in { "require", "loadstring", "getfenv", "setfenv", "newproxy", "collectgarbage", "gcinfo" } do
	_G[name] = nil
end

-- `caught` fails again if the error was one that no script may survive.
local protected = pcall

local function sift(ok: boolean, ...: any): (boolean, ...any)
	if ok then
		return true, ...
	end
	return false, caught((...))
end

local function handle(handler: (any) -> any, ok: boolean, ...: any): (boolean, ...any)
	if ok then
		return true, ...
	end
	return false, (handler(caught((...))))
end

function _G.pcall(body: (...any) -> ...any, ...: any): (boolean, ...any)
	return sift(protected(body, ...))
end

function _G.xpcall(body: (...any) -> ...any, handler: (any) -> any, ...: any): (boolean, ...any)
	return handle(handler, protected(body, ...))
end

-- These can do more than linear work with no step in between, so they pay for it in advance.
local function metered(library: { [string]: any }, name: string, cost: (...any) -> number)
	local original = library[name]
	library[name] = function(...: any): ...any
		local steps = cost(...)
		if steps >= 1 then
			charge(steps)
		end
		return original(...)
	end
end

local function search_cost(text: any, sought: any): number
	local both = type(text) == "string" and type(sought) == "string"
	return if both then #text * #sought / 1024 else 0
end

metered(string :: any, "find", search_cost)
metered(string :: any, "split", search_cost)
metered(table :: any, "sort", function(list: any): number
	return if type(list) == "table" then rawlen(list) * math.log(rawlen(list) + 1, 2) else 0
end)
-- Comparing in Luau takes a step, so that the clock is read even when each comparison is slow.
local sort = table.sort

local function is_less(a: any, b: any): boolean
	return a < b
end

function table.sort(list: { any }, compare: ((any, any) -> boolean)?)
	sort(list, compare or is_less)
end

metered(table :: any, "move", function(_: any, first: any, last: any): number
	return (tonumber(last) or 0) - (tonumber(first) or 0)
end)

local get = methods.get

return table.freeze({
	__index = function(entity: any, key: any): any
		return methods[key] or get(entity, key)
	end,
	__newindex = methods.set,
	__tostring = function(entity: any): string
		return `entity {methods.index(entity)}`
	end,
	__metatable = "Entity",
})
