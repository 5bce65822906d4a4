<cycles>
<!-- From -1 to 1, facing +Z. -->
<mesh P="-1 -1 0 1 -1 0 1 1 0 -1 1 0" nverts="4" verts="0 1 2 3" UV="0 0 1 0 1 1 0 1" />
</cycles>
