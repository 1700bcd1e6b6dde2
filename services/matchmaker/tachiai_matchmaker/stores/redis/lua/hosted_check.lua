-- Claims the check of an owner's program, unless one is out. Returns how often it has been sent.
local owner, program, list = unpack(ARGV)
local CHECK_LEASE = 60000

local share = key('hosted', owner, 'check')
local is_out = is_in_use(share, function(task) return task == program end, CHECK_LEASE)
return not is_out and send_as(share, program, list)
