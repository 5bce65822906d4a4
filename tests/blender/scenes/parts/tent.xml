<cycles>
<!-- Smooth, and with each kind of attribute. It has no default UVs. -->
<transform rotate="80 1 0 0.2">
<state interpolation="smooth">
  <mesh P="-1 -1 0  1 -1 0  1 1 0  -1 1 0  0.2 0.1 0.7" nverts="3 3 3 3"
    verts="0 1 4  1 2 4  2 3 4  3 0 4">
    <attribute name="warmth" domain="vertex" values="0 0.3 1 0.6 0.2" />
    <attribute name="flow" domain="face" values="1 0 0  0 1 0.5  0.2 0.2 1  0.9 0.9 0" />
    <attribute name="paint" domain="vertex"
      values="1 0 0 1  0 1 0 0.2  0 0 1 0.6  1 1 0 0  0.5 0.5 0.5 0.9" />
    <attribute name="folded" domain="corner"
      values="0 0 1 0.2 0.5 0.5  1 0.2 0.9 1 0.5 0.5  0.9 1 1 0.2 0.5 0.5  1 0.2 0 0 0.5 0.5" />
  </mesh>
</state>
</transform>
</cycles>
