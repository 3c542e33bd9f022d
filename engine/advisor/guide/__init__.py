"""The guided game: its position, what has been learned in it, and the next thing to do.

What has been learned is read from the log, so the guide stores nothing. The computer partner follows the same
tips instead of the trained player, so new weights cannot change a lesson.
"""
