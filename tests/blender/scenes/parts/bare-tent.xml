<cycles>
<!-- Smooth, with no attributes. -->
<transform rotate="80 1 0 0.2">
<state interpolation="smooth">
  <mesh P="-1 -1 0.3  1 -1 0.2  1 1 0.4  -1 1 0.1  0.2 0.1 0.9" nverts="3 3 3 3"
    verts="0 1 4  1 2 4  2 3 4  3 0 4" />
</state>
</transform>
</cycles>
