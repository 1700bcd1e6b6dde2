"""What quotas count, beyond a player's matches and challenges."""

from tachiai_matchmaker.stores.redis.scripts import Store


class Usage(Store):
    def count_sign_up(self, who: str, quota: int, seconds: int) -> int | None:
        """Past the quota, returns the seconds until the count starts again."""
        wait: int | None = self._run("sign_up_count", who, quota, seconds)
        return wait
