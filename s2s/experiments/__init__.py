"""The textbook's claims, each tested by changing one thing. `s2s experiment NAME` reruns one."""
