-- Blokus: places large pieces near the last piece of a rival. It shows parameters and events.
--
--   sim sweep blokus --strategies chaser=lua:strategies/examples/chaser.lua,largest --vary chaser.pull=0,0.5,2

local pull = param { name = "pull", default = 0.5, min = 0, max = 3, help = "squares that a step nearer is worth" }

-- The number of cells in a move such as "e8,d9,e9", and their mean column and row.
local function measure(move)
  local size, x, y = 0, 0, 0
  for column, row in move:gmatch("(%a)(%d+)") do
    size, x, y = size + 1, x + column:byte() - 96, y + tonumber(row)
  end
  return size, x / size, y / size
end

local target_x, target_y = 10, 7

function observe(event)
  if event.type == "placed" and event.seat ~= seat then
    target_x, target_y = select(2, measure(event.move))
  end
end

function choose(view)
  local best, best_worth = nil, -math.huge
  for _, move in view.legal do
    local size, x, y = measure(move)
    local distance = math.abs(x - target_x) + math.abs(y - target_y)
    local worth = size - pull * distance + math.random() / 2
    if worth > best_worth then
      best, best_worth = move, worth
    end
  end
  return best
end
