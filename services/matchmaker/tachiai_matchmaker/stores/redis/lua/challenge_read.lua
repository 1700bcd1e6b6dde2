return challenge_reply(read_challenge(ARGV[1]))
