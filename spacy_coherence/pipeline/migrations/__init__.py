"""Old data is upgraded here, at load. Behind this there is one format.

Format 1 is that of release 0.1.0, and format 2 that of 0.2.0 and 0.3.0. A step tells by the data's
shape whether it is due, so it leaves today's data as it is.
"""
