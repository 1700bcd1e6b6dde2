-- Refuses a bill that does not fit now. It takes no room.
return refuse_bill(ARGV[1]) or { 'fits' }
