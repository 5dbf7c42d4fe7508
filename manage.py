#!/usr/bin/env python
from powergrid.__main__ import main

if __name__ == "__main__":
    main()
