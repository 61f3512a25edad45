[M2] (lifelab 0.1.0)
#R B2-a/S12:T80+5,20
#G 1180591620717411303424
#N Gleiter ✓
#O R. Guy
#C A comment that is long enough to be wrapped, since it has well over
#C+ seventy characters
#C
#C   indented
$$$$.*$..*$***$
4 0 0 0 1
5 0 0 0 2
6 0 0 3 0
$$$.......*$$......**$
4 0 5 0 0
5 0 6 0 0
$$$$.*$..***$
4 8 0 0 0
5 9 0 0 0
6 7 10 0 0
7 4 0 0 11
