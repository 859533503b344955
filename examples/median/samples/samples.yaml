format: 1
samples:
  - { name: own-words, path: own-words }
  - { name: wrong, path: wrong, fails: [median.long], says: the median is 12 }
