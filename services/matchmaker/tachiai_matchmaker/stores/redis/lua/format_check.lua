-- Fails unless the data is of this format, as every script that reads service time does.
return counted
