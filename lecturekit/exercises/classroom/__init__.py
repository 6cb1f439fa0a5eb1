"""What ``lecturekit homework`` and ``lecturekit grade`` do. It has no public Python names."""

from lecturekit.exercises._course import declare_from as declare_from

__all__: list[str] = []
