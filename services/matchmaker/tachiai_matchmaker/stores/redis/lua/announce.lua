announce(ARGV[1], '')
