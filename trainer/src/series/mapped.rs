//! A `.npy` file that is mapped into memory.

use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;

use memmap2::Mmap;
use ndarray::{ArrayViewD, IxDyn, ShapeBuilder};
use ndarray_npy::{ViewElement, ViewNpyExt};
use num_traits::AsPrimitive;

use super::Store;

/// The header is parsed once, since single frames are read too.
pub struct Mapped<T> {
    bytes: Mmap,
    shape: IxDyn,
    is_by_column: bool,
    number: PhantomData<T>,
}

impl<T: ViewElement> Mapped<T> {
    /// `None` unless the file holds this type, as the machine does.
    pub fn open(path: &Path) -> Option<Self> {
        // SAFETY: any bytes are numbers. The docs say that the file must stay as it is.
        let bytes = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
        let array = ArrayViewD::<T>::view_npy(&bytes).ok()?;
        let (shape, is_by_column) = (array.raw_dim(), !array.is_standard_layout());
        Some(Self { bytes, shape, is_by_column, number: PhantomData })
    }
}

impl<T: AsPrimitive<f32> + bytemuck::Pod + Sync> Store for Mapped<T> {
    type Number = T;

    fn array(&self) -> ArrayViewD<'_, T> {
        let shape = self.shape.clone().set_f(self.is_by_column);
        let start = self.bytes.len() - shape.size() * size_of::<T>();
        ArrayViewD::from_shape(shape, bytemuck::cast_slice(&self.bytes[start..]))
            .expect("the data end the file")
    }
}
