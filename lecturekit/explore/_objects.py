from lecturekit.scene import Objects as Objects
