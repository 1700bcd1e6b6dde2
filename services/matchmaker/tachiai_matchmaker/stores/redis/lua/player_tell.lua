-- Gives these players a new version, and wakes their streams with a subject.
for i = 2, #ARGV do
  tell(ARGV[i], ARGV[1])
end
