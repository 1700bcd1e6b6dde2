"""What quotas count, beyond a player's matches and challenges."""

from tachiai_matchmaker.stores.redis.scripts import Store, key


class Usage(Store):
    def count_sign_up(self, who: str, quota: int, seconds: int) -> int | None:
        """Past the quota, returns the seconds until the count starts again."""
        wait: int | None = self._run("sign_up_count", who, quota, seconds)
        return wait

    def lease_stream(self, holder: str, stream_id: str, seconds: int, quota: int) -> bool:
        """Take or renew one of the holder's places. Returns False if none is free."""
        return bool(self._run("stream_lease", holder, stream_id, seconds, quota))

    def end_stream(self, holder: str, stream_id: str) -> None:
        self._redis.zrem(key("streams", holder), stream_id)
