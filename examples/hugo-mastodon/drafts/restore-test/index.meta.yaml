hypothesis: Readers who have never restored a backup will reply that they tried it.
