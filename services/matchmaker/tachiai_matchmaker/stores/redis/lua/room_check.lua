-- Refuses a room that does not fit now, without taking it.
return refuse_room(ARGV[1]) or { 'fits' }
