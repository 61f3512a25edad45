[M2] (lifelab 0.1.0)
#R B2/S34H:K30*,20
#G 3
$
