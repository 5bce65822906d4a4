"""`tandem serve`, by the protocol in docs/serve.md."""

import json
import socket
import subprocess

import numpy
from harness import PROGRAM, SAMPLES, SCENE, FaultTest, cpu_image, main, wait_until


class Client:
    def __init__(self, reader, writer):
        self.reader, self.writer, self.events = reader, writer, []

    def send(self, data):
        """Returns the reply and its payload."""
        self.writer.write(data)
        self.writer.flush()
        while "event" in (message := json.loads(self.reader.readline())):
            self.events.append(message)
        return message, self.reader.read(message.get("bytes", 0))

    def ask(self, verb, payload=b"", **fields):
        line = json.dumps({"id": verb, "do": verb, "bytes": len(payload), **fields})
        reply, self.payload = self.send(line.encode() + b"\n" + payload)
        assert reply["id"] == verb and "error" not in reply, reply
        return reply["result"]

    def picture(self):
        self.ask("wait")
        result = self.ask("read")
        offset, count = result["pixels"]["combined"]["$f4"]
        return numpy.frombuffer(self.payload, "<f4", count, offset).reshape(result["height"], -1, 4)


class Serve(FaultTest):
    def client(self):
        words = [PROGRAM, "serve", "--device", "cpu"]
        self.server = self.enterContext(
            subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        return Client(self.server.stdout, self.server.stdin)

    def test_rendering_and_editing(self):
        client = self.client()
        client.ask("load", path=str(SCENE), options={"samples": SAMPLES})
        client.ask("start")
        numpy.testing.assert_array_equal(client.picture(), cpu_image(SCENE, SAMPLES))
        self.assertEqual(client.events[0]["protocol"], 1)
        self.assertLessEqual(
            {"progress", "frame", "ended"}, {event["event"] for event in client.events}
        )
        edits = [
            {"do": "set", "path": "materials/floor/color", "value": {"$f4": [4, 3]}},
            {"do": "add", "path": "objects", "value": {"mesh": 1}},
        ]
        self.assertEqual(
            client.ask("edit", numpy.array([9, 1, 0, 0], "<f4").tobytes(), edits=edits), [None, 2]
        )
        self.assertEqual(client.picture()[..., 1].max(), 0)
        self.assertEqual(
            client.ask("read", display={"view": "Filmic"})["display"], {"$u4": [0, 48 * 32]}
        )
        self.assertEqual(client.ask("pick", x=0.1, y=0.9)["object"], 0)
        client.ask("quit")
        self.assertEqual(self.server.wait(), 0)

    def test_pictures_stay_in_their_slots_of_shared_memory(self):
        def shared(slot):
            client.ask("wait")
            reply, payload = client.send(b'{"do":"read","slot":%d}\n' % slot)
            self.assertEqual(payload, b"")
            self.assertEqual(reply["shared"]["path"] == client.events[0]["first_slot"], slot == 0)
            offset, count = reply["result"]["pixels"]["combined"]["$f4"]
            self.assertEqual(reply["shared"]["bytes"], offset + 4 * count)
            return numpy.memmap(reply["shared"]["path"], "<f4", "r", offset, count)

        client = self.client()
        client.ask("load", path=str(SCENE), options={"samples": SAMPLES})
        client.ask("start")
        first, expected = shared(3), client.picture().ravel()
        client.ask("set", path="camera/width", value=96)
        numpy.testing.assert_array_equal(shared(0), client.picture().ravel())
        numpy.testing.assert_array_equal(first, expected)
        numpy.testing.assert_array_equal(shared(3), client.picture().ravel())
        self.assertIn("'slot' is 4", client.send(b'{"do":"read","slot":4}\n')[0]["error"])

    def test_a_scene_that_is_sent_whole_renders_and_is_saved(self):
        client = self.client()
        client.ask("load", path=str(SCENE), options={"samples": SAMPLES})
        scene, payload = client.ask("get", path=""), client.payload
        file = self.machine().folder / "sent.tandem"
        client.ask("save", payload, path=str(file), scene=scene)
        # Longer than one read, and with the next request right behind it.
        line = json.dumps({"do": "load", "scene": scene, "bytes": len(payload) + 200_000})
        self.server.stdin.write(line.encode() + b"\n" + payload + bytes(200_000))
        self.assertNotIn("error", client.send(b'{"do": "start"}\n')[0])
        self.assertNotIn("error", client.send(b"")[0])
        numpy.testing.assert_array_equal(client.picture(), cpu_image(SCENE, SAMPLES))
        client.ask("load", path=str(file))
        numpy.testing.assert_array_equal(client.picture(), cpu_image(SCENE, SAMPLES))

    def test_meshes_that_are_held_come_first_in_the_next_scene(self):
        client = self.client()
        meshes = [{"positions": [[x, 0, 0]]} for x in range(3)]
        for rest in (meshes[2:], []):
            client.ask("hold", meshes=meshes[:1])
            client.ask("hold", meshes=meshes[1:2])
            client.ask("load", scene={"meshes": rest})
            places = [mesh["positions"][0] for mesh in client.ask("get", path="meshes")]
            self.assertEqual(places, [0, 1, 2][: 2 + len(rest)])
        client.ask("hold", meshes=meshes)
        self.assertIn("meshes are held", client.send(b'{"do":"load","scene":{}}\n')[0]["error"])
        client.ask("hold", meshes=meshes)
        client.ask("reset")
        client.ask("load", scene={"meshes": []})
        self.assertEqual(client.ask("count", path="meshes"), 0)

    def test_a_scene_that_is_sent_whole_reads_no_file(self):
        client = self.client()
        nodes = [{"type": "output"}, {"type": "image_texture", "inputs": {"filename": str(SCENE)}}]
        client.ask("load", scene={"shaders": [{}, {"nodes": nodes}]})
        self.assertEqual(client.ask("get", path="files"), {str(SCENE): ""})

    def test_bad_requests_are_answered_and_the_next_is_read(self):
        client = self.client()
        for data, kind in (
            (b"{oops\n", "usage"),
            (b"[1]\n", "usage"),
            (b'{"do": "dance"}\n', "usage"),
            (b'{"do": "read"}\n', "usage"),
            (b'{"do": "new", "option": 1}\n', "usage"),
            (b'{"do": "load"}\n', "usage"),
            (b'{"do": "load", "scene": {"objects": [{"mesh": 0}]}}\n', "usage"),
            (b'{"do": "load", "path": "none.xml"}\n', "file"),
            (
                b'{"do": "set", "value": {"$f4": [0, 2]}, "bytes": 4}\n\n\n\n\n',
                "usage",
            ),
        ):
            self.assertEqual(client.send(data)[0]["kind"], kind, data)
        self.assertEqual(client.ask("count", path="shaders"), 2)

    def test_it_ends_with_its_input_in_mid_render(self):
        client = self.client()
        client.ask("load", path=str(SCENE), options={"samples": 1 << 24})
        client.ask("start")
        self.server.stdin.close()
        self.assertEqual(self.server.wait(60), 0)

    def test_it_ends_when_its_client_goes_while_waiting(self):
        client = self.client()
        client.ask("load", path=str(SCENE), options={"samples": 1 << 24})
        client.ask("start")
        client.ask("pause")
        self.assertIn("paused", client.send(b'{"do": "wait"}\n')[0]["error"])
        self.server.stdin.write(b'{"do": "resume"}\n{"do": "wait"}\n')
        self.server.stdin.close()
        self.server.stdout.close()
        self.assertEqual(self.server.wait(60), 0)

    def test_each_client_of_a_socket_has_its_own_scene(self):
        server = self.machine().start("serve", "--socket", "s", "--device", "cpu")
        place = server.folder / "s"
        wait_until(place.exists, "it listens")
        self.assertEqual(place.stat().st_mode & 0o077, 0)
        clients = []
        for _ in range(2):
            connection = self.enterContext(socket.socket(socket.AF_UNIX))
            wait_until(
                lambda c=connection: c.connect_ex(f"/proc/{server.process.pid}/cwd/s") == 0,
                "it accepts",
            )
            file = self.enterContext(connection.makefile("rwb"))
            clients.append(Client(file, file))
        clients[0].ask("load", path=str(SCENE))
        self.assertEqual([client.ask("count", path="objects") for client in clients], [2, 0])


if __name__ == "__main__":
    main()
