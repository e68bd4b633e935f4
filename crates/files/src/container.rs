//! The shell of a stored file: a header with a checksum, around a manifest and named arrays.
//! `docs/models.md` has the layout.

use crate::Stored;
use ndarray::Array2;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Serialize, de::DeserializeOwned};

use xxhash_rust::xxh3::xxh3_64;

const MANIFEST: &str = "manifest";

impl Stored {
    /// A whole file around `payload`.
    pub fn wrap(self, version: u32, payload: &[u8]) -> Vec<u8> {
        let (length, checksum) = (payload.len() as u64, xxh3_64(payload));
        [
            self.magic(),
            &version.to_le_bytes(),
            &length.to_le_bytes(),
            &checksum.to_le_bytes(),
            payload,
        ]
        .concat()
    }

    /// The version and the payload of a whole file.
    ///
    /// # Errors
    /// If it is of another kind, cut short, damaged, or of a version after `newest`.
    pub fn unwrap(self, bytes: &[u8], newest: u32) -> Result<(u32, &[u8]), String> {
        self.check_kind(bytes)?;
        let cut = || format!("the {self} is cut short; copy it again");
        let (version, rest) = bytes[self.magic().len()..].split_first_chunk().ok_or_else(cut)?;
        let version = u32::from_le_bytes(*version);
        if !(1..=newest).contains(&version) {
            return Err(self.too_new(version, newest));
        }
        let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let (checksum, payload) = rest.split_first_chunk().ok_or_else(cut)?;
        if (payload.len() as u64) < u64::from_le_bytes(*length) {
            return Err(cut());
        }
        if xxh3_64(payload) != u64::from_le_bytes(*checksum)
            || payload.len() as u64 != u64::from_le_bytes(*length)
        {
            return Err(format!("the {self} is damaged: its checksum does not match"));
        }
        Ok((version, payload))
    }
}

/// A type of number that an array can hold.
pub trait Element: bytemuck::Pod {
    /// Its name in safetensors.
    const DTYPE: Dtype;
}

macro_rules! elements {
    ($($type:ty: $dtype:ident),*) => {
        $(impl Element for $type {
            const DTYPE: Dtype = Dtype::$dtype;
        })*
    };
}
elements!(u8: U8, i8: I8, u32: U32, u64: U64, f32: F32);

const _: () = assert!(cfg!(target_endian = "little"), "arrays are stored as they lie in memory");

/// Gathers the arrays of a payload.
#[derive(Debug, Default)]
pub struct ArraysWriter(Vec<(String, Dtype, Vec<usize>, Vec<u8>)>);

impl ArraysWriter {
    /// Adds an array of one dimension.
    pub fn list<T: Element>(&mut self, name: &str, values: &[T]) {
        self.0.push((
            name.into(),
            T::DTYPE,
            vec![values.len()],
            bytemuck::cast_slice(values).into(),
        ));
    }

    /// Adds an array of two.
    pub fn matrix<T: Element>(&mut self, name: &str, values: &Array2<T>) {
        let in_order = values.as_standard_layout();
        let flat = in_order.as_slice().expect("it is in order");
        self.0.push((
            name.into(),
            T::DTYPE,
            values.shape().into(),
            bytemuck::cast_slice(flat).into(),
        ));
    }

    /// The payload: a safetensors file, with `manifest` as JSON in its array of that name.
    pub fn finish(mut self, manifest: &impl Serialize) -> Vec<u8> {
        self.list(MANIFEST, &serde_json::to_vec(manifest).expect("a manifest is plain data"));
        let views = self.0.iter().map(|(name, dtype, shape, bytes)| {
            (
                name,
                TensorView::new(*dtype, shape.clone(), bytes)
                    .expect("the shape is the array's own"),
            )
        });
        safetensors::serialize(views, None).expect("the arrays are sound")
    }
}

/// The arrays of a payload. Each error says what is damaged.
#[derive(Debug)]
pub struct Arrays<'b>(SafeTensors<'b>);

#[allow(clippy::missing_errors_doc, reason = "each fails if the payload is damaged")]
impl<'b> Arrays<'b> {
    /// Opens a payload, and reads its manifest.
    pub fn open<M: DeserializeOwned>(payload: &'b [u8]) -> Result<(Self, M), String> {
        let arrays = Self(SafeTensors::deserialize(payload).map_err(|cause| cause.to_string())?);
        let manifest = serde_json::from_slice(&arrays.list::<u8>(MANIFEST, None)?);
        Ok((arrays, manifest.map_err(|cause| cause.to_string())?))
    }

    fn get<T: Element>(
        &self,
        name: &str,
        wanted: &[Option<usize>],
    ) -> Result<(Vec<usize>, Vec<T>), String> {
        let view = self.0.tensor(name).map_err(|_| format!("the array {name} is missing"))?;
        let fits = view.shape().len() == wanted.len()
            && view
                .shape()
                .iter()
                .zip(wanted)
                .all(|(&size, wanted)| wanted.is_none_or(|wanted| size == wanted));
        if !fits || view.dtype() != T::DTYPE {
            return Err(format!("the array {name} has the wrong shape or type"));
        }
        let values: Vec<T> = bytemuck::pod_collect_to_vec(view.data());
        if T::DTYPE == Dtype::F32
            && !bytemuck::cast_slice::<T, f32>(&values).iter().all(|x| x.is_finite())
        {
            return Err(format!("the array {name} holds a value that is no number"));
        }
        Ok((view.shape().into(), values))
    }

    /// An array of one dimension, of this length if one is given.
    pub fn list<T: Element>(&self, name: &str, length: Option<usize>) -> Result<Vec<T>, String> {
        Ok(self.get(name, &[length])?.1)
    }

    /// An array of two dimensions, of these sizes where they are given.
    pub fn matrix<T: Element>(
        &self,
        name: &str,
        shape: [Option<usize>; 2],
    ) -> Result<Array2<T>, String> {
        let (shape, values) = self.get(name, &shape)?;
        Array2::from_shape_vec((shape[0], shape[1]), values).map_err(|cause| cause.to_string())
    }
}
